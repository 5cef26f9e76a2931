// The keys of the list. They act only on a card that is in sight.

const barsBottom = () => sum(["--top", "--filters"].map((name) => parseFloat(document.documentElement.style.getPropertyValue(name))));

// inSight wants more than a sliver of a card.
function inSight(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, barsBottom()) >= Math.min(120, height - 1);
}

async function move(step) {
  const at = listing.items.indexOf(current) + step;
  await showUpTo(at + 1);
  if (listing.items.length) goTo(listing.items[Math.max(0, Math.min(listing.items.length - 1, at))]);
}

function cardActions(event) {
  // The controls of a reply in the open dialog have the keys while they have the focus.
  const inner = event.target.closest(".chat .judge");
  const node = inner ?? cardOf(current).querySelector(":scope > footer .judge");
  const { item, takesVerdict } = judges.get(node) ?? {};
  const mark = (verdict) => () => takesVerdict && (!inner || inSight(inner)) && markCase(item, verdict);
  const open = () => {
    toggleChat(current);
    goTo(current, "nearest");
  };
  return {
    j: () => move(1), k: () => move(-1), o: open, 1: mark("real"), 2: mark("false_alarm"), 3: mark("unsure"), n: () => node?.querySelector(".note-field").focus(),
    ...(event.target.matches(".case") && { ArrowDown: () => move(1), ArrowUp: () => move(-1), Enter: open }),
  };
}

// Without a current card in sight a key only picks one, so that a mark never lands on a case that nobody is looking at.
function pickingActions() {
  const seen = listing.items.slice(0, listing.shown).find((c) => inSight(cardOf(c)));
  const pick = () => (seen ?? current ?? listing.items[0]) && goTo(seen ?? current ?? listing.items[0], "nearest");
  const warn = () => {
    if (seen) pick();
    announce(t(seen ? "key.picked" : "key.no_card"));
  };
  return { j: pick, k: pick, ...((seen || current) && { o: pick, n: warn, 1: warn, 2: warn, 3: warn }) };
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches("input, select")) {
    if (event.key !== "Escape" && !(event.key === "Enter" && event.target.matches("input"))) return;
    const inner = event.target.closest(".chat .judge");
    if (inner) fill(inner, { tabindex: -1 }, []).focus();
    else if (current ?? listing.items[0]) goTo(current ?? listing.items[0], "nearest");
    else event.target.blur();
    return;
  }
  const action = { "/": () => byId("search").focus(), ...(current && inSight(cardOf(current)) ? cardActions(event) : pickingActions()) }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
