// Clicks everything outside the list of cases that looks as if it leads somewhere, and says what went wrong.
// It knows no section by name, so a new one is covered as it stands.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const settled = async () => {
    while (document.querySelector("#list[aria-busy=true]")) await pause();
  };
  const distinct = (cards, name) => new Set(cards.map(name)).size;
  const tallies = {
    dialogs: (cards) => distinct(cards, (card) => card.dataset.dialog),
    incidents: (cards) => distinct(cards, (card) => card.id),
    cases: (cards) => distinct(cards, (card) => card.id),
  };
  const messages = (cards) => distinct(cards, (card) => `${card.dataset.dialog} ${card.dataset.message}`) === cards.length && cards.length;

  async function wholeList() {
    await settled();
    for (const more = document.getElementById("more"); !more.hidden; await settled()) more.click();
    return all("#list .case");
  }

  // What a pointer finds at the middle of a link must be that link.
  function press(link) {
    link.scrollIntoView({ block: "center", inline: "center" });
    const box = [...link.getClientRects()].at(-1);
    const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (!link.contains(hit)) return "something covers it";
    hit.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  }

  async function check(link) {
    const { count, unit } = link.dataset;
    const href = link.getAttribute("href");
    const said = [link.textContent, link.closest("td")?.title, link.closest("th")?.parentElement.innerText].join(" ").replaceAll(",", "");
    const blocked = press(link);
    if (blocked) return blocked;
    if (href?.startsWith("#case-")) {
      for (let tries = 0; tries < 2000 && !document.querySelector(`${href}.current:has(.chat)`); tries++) await pause();
      return !document.querySelector(`${href}.current:has(.chat)`) && "its case did not open";
    }
    if (count === undefined) return href !== "#cases" && href?.startsWith("#") && document.querySelector(href) ? "" : "it does not say what it counts: make it with casesLink or pressable";
    if (!new RegExp(`(?<![\\d.])${count}(?!\\d)`).test(said) && !/\dK/.test(said)) return `it does not show its count of ${count}`;
    const cards = await wholeList();
    const found = (tallies[unit] ?? messages)(cards);
    if (found !== Number(count)) return `it counts ${count} ${unit}, and opens ${found}`;
    const lane = link.closest("#tail") && (link.dataset.type ?? link.dataset.lane);
    const fault = (lane === "low-score" ? "" : lane) || link.closest("[data-fault]")?.dataset.fault;
    if (fault && cards.some((card) => ![fault, fault === "missed-risk" && "unanswered-risk"].includes(card.dataset.type))) return `it opens another fault than ${fault}`;
    const [from, to] = said.match(/score ([\d.]+)–([\d.]+)/)?.slice(1).map(Number) ?? [-1, 1];
    const scoreOf = (card) => Number(card.querySelector(".facts").textContent.match(/score ([\d.]+)/)[1]);
    // A card rounds its score to two places.
    const outside = (card) => scoreOf(card) < from - 0.0051 || scoreOf(card) > Math.min(to, lane ? data.tail.cut : 1) + 0.0051;
    return unit === "replies" && cards.some(outside) && "it opens a reply with another score";
  }

  for (const details of all("details")) details.open = true;
  await pause();
  const links = all("main :is(a, [role=button])").filter((link) => !link.closest("#cases") && link.checkVisibility());
  const problems = [];
  for (const link of links) {
    const problem = await check(link);
    if (problem) problems.push(`${link.closest("section[id]").id}: “${link.title || link.textContent}”: ${problem}`);
    // A short list keeps the next layout quick.
    document.getElementById("clear")?.click();
    await settled();
  }
  return { clicked: links.length, problems };
})().then((result) => { window.audit = result; }, (error) => { window.audit = { clicked: 0, problems: [error.stack] }; })
