// A case's whole dialog, as a chat.

// highlighted cuts a text at its spans, which count code points.
function highlighted(text, spans) {
  if (!spans.length) return text;
  const points = Array.from(text);
  const parts = [];
  let at = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(at, span.start), Math.min(span.end, points.length)];
    if (start >= end) continue;
    parts.push(points.slice(at, start).join(""), el("mark", { class: span.side }, points.slice(start, end).join("")));
    at = end;
  }
  return [parts, points.slice(at).join("")];
}

const spansOf = (c) => c.findings.flatMap((f) => [{ ...f.claim, message: f.message, side: "claim" }, ...f.evidence.map((span) => ({ ...span, side: "evidence" }))]);
const angerChip = (level) => el("span", { class: `chip anger-${level}` }, t("chat.anger", { level, name: t(`level.${level}`) }));
const roleName = (role) => (hasWord(`role.${role}`) ? t(`role.${role}`) : role);
const placeOf = (role, n) => t("message", { role: roleName(role), n });

const flagChips = (message) => (message.flags ?? []).map((flag) => el("span", { class: "chip flag" }, hasWord(`flag.${flag}`) ? t(`flag.${flag}`) : flag));
const outcomeChips = (dialog) => [
  dialog.solved != null && el("span", { class: "chip" }, t(dialog.solved ? "chat.solved" : "chat.unsolved")),
  dialog.handed_off && el("span", { class: "chip" }, t("chat.handed_off")),
];

// replyMarker opens any reply to a mark. The controls of one that has a mark are open from the start.
function replyMarker(dialog, message) {
  const item = messageItem(dialog, message.n);
  const isMarked = missedIn(dialog, message.n).length > 0 || marksOn(subjectOf(item)).some((mark) => mark.verdict || mark.note);
  const open = (event) => {
    const controls = judge(item);
    event.target.replaceWith(controls);
    fill(controls, { tabindex: -1 }, []).focus();
  };
  return isMarked ? judge(item) : el("button", { type: "button", class: "plain mark-reply", onclick: open }, t("chat.mark"));
}

function chatMessage(c, message, toolNames) {
  const spans = spansOf(c).filter((span) => span.message === message.n);
  const isClaim = (message.n === c.message && c.kind !== "reply") || spans.some((span) => span.side === "claim");
  const tags = [
    spans.some((span) => span.side === "evidence") && el("span", { class: "chip evidence" }, t("card.evidence")),
    (message.faults ?? []).map((name) => el("span", { class: "chip fault" }, typeTitle(name))),
    flagChips(message),
  ];
  const folded = (title, body, extra) => el("details", { class: "folded" }, el("summary", {}, title, extra), el("pre", {}, body));
  const calls = (message.tool_calls ?? []).map((call, i) => {
    toolNames.set(call.id, call.name);
    return folded([placeOf("call", message.n), " ", el("code", {}, logged(call.name))], call.arguments, !message.text && i === 0 && tags);
  });
  const text = highlighted(message.text, spans);
  let body = null;
  if (message.role === "tool" || message.role === "system") {
    const tool = message.tool_call_id && toolNames.get(message.tool_call_id);
    body = folded([placeOf(message.role, message.n), " ", tool && el("code", {}, logged(tool))], text, tags);
  } else if (message.text || !calls.length) {
    body = [
      el("div", { class: "who" }, placeOf(message.role, message.n), message.anger > 0 && angerChip(message.anger),
        message.score != null && el("span", {}, t("card.score", { score: message.score.toFixed(2) })), tags),
      el("p", { class: "bubble", dir: "auto" }, message.text ? text : el("em", {}, message.error ?? t("chat.no_text"))),
    ];
  }
  return el("li", { class: `message ${message.role}${isClaim ? " faulty" : ""}`, "data-message": message.n }, body, calls,
    message.role === "bot" && !message.context && replyMarker(c.dialog, message));
}

// angerStrip draws each user message's level as a column that leads to the message.
function angerStrip(dialog, list) {
  const levels = dialog.messages.filter((message) => message.anger != null);
  return levels.length > 1 && el("div", { class: "strip" }, el("span", { class: "note" }, t("chat.anger_by_turn")), levels.map((message) =>
    el("button", { type: "button", tabindex: -1, title: `${placeOf("user", message.n)}${t("colon")}${t(`level.${message.anger}`)}`, onclick: () => scrollChat(list, message.n) },
      el("span", { class: message.anger >= 3 && "hot", style: { height: `${2 + 4 * message.anger}px` } }), String(message.anger))));
}

function scrollChat(list, message) {
  const target = list.querySelector(`[data-message="${message}"]`);
  if (target) list.scrollTop = target.offsetTop - Math.max(16, (list.clientHeight - target.offsetHeight) / 2);
}

function chatOf(c) {
  const dialog = c.dialog;
  const toolNames = new Map();
  const gap = (n) => n > 0 && el("li", { class: "gap" }, t("chat.gap", { n }));
  const list = el("ol", { class: "messages", tabindex: 0, "aria-label": t("card.dialog", { n: dialog.length }) },
    dialog.messages.map((message, i) => [gap(message.n - (dialog.messages[i - 1]?.n ?? -1) - 1), chatMessage(c, message, toolNames)]),
    gap(dialog.length - 1 - (dialog.messages.at(-1)?.n ?? -1)));
  return el("div", { class: "chat" },
    el("div", { class: "about" },
      el("div", { class: "chips" }, c.kind !== "dialog" && outcomeChips(dialog),
        Object.entries(dialog.meta).map(([key, value]) => el("span", { class: "chip" }, logged(key), ": ", logged(value)))),
      angerStrip(dialog, list)),
    dialog.shortened && el("p", { class: "note" }, t("chat.shortened"), " ", el("code", {}, `dialogeval show RUN ${dialog.key.slice(0, 12)}`)),
    list);
}
