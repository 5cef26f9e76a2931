// What every page has: a top bar, a theme, a language, and ways to keep a reviewer's work.

// A server's port, and with it the browser's storage, is new at each start. Cookies are not bound to a port.
const preferences = data.served ? {
  get: (key) => document.cookie.match(new RegExp(`(?:^|; )dialogeval\\.${key}=(\\w+)`))?.[1],
  set: (key, value) => { document.cookie = `dialogeval.${key}=${value}; path=/; max-age=31536000; samesite=strict`; },
} : storage;

// A reader's choice stands for the language that the page was written in, so that a new --lang is not overruled.
const languageKey = `language.${data.lang}`;
if (Object.hasOwn(data.words, preferences.get(languageKey))) lang = preferences.get(languageKey);
if (preferences.get("theme")) document.documentElement.dataset.theme = preferences.get("theme");

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  preferences.set("theme", root.dataset.theme);
}

// switchLanguage calls the page's own render. Both languages have the same elements, so a position among them keeps the place.
function switchLanguage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [landmarks, scrollers] = ["main :is(h1, h2, .panel, .case, tr, .message)", ".messages"];
  const tops = all(landmarks).map((node) => (node.checkVisibility() && !node.closest(".messages, aside") ? node.getBoundingClientRect().top : Infinity));
  const nearest = tops.reduce((best, top, i) => (Math.abs(top - innerHeight / 4) < Math.abs(tops[best] - innerHeight / 4) ? i : best), 0);
  const [scrolled, opened, offsets] = [scrollY > 0, all("details").map((node) => node.open), all(scrollers).map((node) => [node.scrollLeft, node.scrollTop])];
  const languages = Object.keys(data.words);
  lang = languages[(languages.indexOf(lang) + 1) % languages.length];
  preferences.set(languageKey, lang);
  render();
  all("details").forEach((node, i) => { node.open = opened[i]; });
  all(scrollers).forEach((node, i) => node.scrollTo(...offsets[i]));
  if (scrolled) scrollBy(0, all(landmarks)[nearest].getBoundingClientRect().top - tops[nearest]);
  byId("language").focus({ preventScroll: true });
}

// Bars that stick to the top wrap as they must. Their heights are variables of the styles.
const shareHeight = (bar) => document.documentElement.style.setProperty(`--${bar.dataset.bar}`, `${getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0}px`);
const bars = new ResizeObserver((entries) => entries.forEach(({ target }) => shareHeight(target)));

function frame({ title, about, links, tools }, ...sections) {
  bars.disconnect();
  document.documentElement.lang = lang;
  document.title = `${title} · dialogeval`;
  refill(byId("app"),
    el("header", { class: "top", "data-bar": "top" },
      el("div", {},
        el("p", { class: "run" }, el("strong", {}, "dialogeval"), logged(title), about),
        el("nav", {}, links.map(([href, text]) => el("a", { href }, text))),
        el("div", { class: "tools" }, tools,
          el("button", { id: "language", type: "button", class: "plain", onclick: switchLanguage }, t("top.other_language")),
          el("button", { id: "theme", type: "button", class: "plain", title: t("top.theme"), "aria-label": t("top.theme"), onclick: switchTheme }, el("span", { class: "half-moon" })))),
      el("p", { id: "trouble", role: "alert" })),
    el("main", {}, sections), el("p", { id: "toast", role: "status" }));
  keeper.show();
  for (const bar of document.querySelectorAll("[data-bar]")) {
    shareHeight(bar);
    bars.observe(bar);
  }
}

// keeper watches over work that is in no file yet. With a server it sends each record, one request at a time, until that is saved.
const keeper = {
  waiting: new Map(),
  sending: false,
  failure: "",
  unexported: false,

  // put takes a record for the server's address or, without a server, for the browser's storage.
  put(address, key, record) {
    this.unexported = true;
    if (!data.served) {
      storage.set(key, record);
      return this.show();
    }
    this.waiting.set(key, record);
    if (!this.sending) this.send(address);
  },

  async send(address) {
    this.sending = true;
    while (this.waiting.size) {
      const sent = new Map(this.waiting);
      this.show();
      try {
        const response = await fetch(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify([...sent.values()].flat()) });
        if (!response.ok) throw new Error((await response.text()).trim());
        for (const [key, record] of sent) if (this.waiting.get(key) === record) this.waiting.delete(key);
        this.failure = "";
      } catch (error) {
        this.failure = error instanceof TypeError ? t("keep.no_server") : error.message;
        this.show();
        await new Promise((resolve) => setTimeout(resolve, 2000));
      }
    }
    this.sending = false;
    this.show();
  },

  show() {
    document.body.dataset.unsaved = this.waiting.size;
    refill(byId("trouble"), this.failure && t("keep.failed", { why: this.failure }), !storage.works && this.unexported && t("keep.no_storage"));
  },

  // download names a file by the second, so that it never replaces an earlier one.
  download(prefix, content) {
    const now = new Date(Date.now() - 60000 * new Date().getTimezoneOffset()).toISOString();
    const name = `${prefix}-${now.slice(0, 10)}-${now.slice(11, 19).replaceAll(":", "")}.json`;
    const url = URL.createObjectURL(new Blob([`${JSON.stringify(content, null, 1)}\n`], { type: "application/json" }));
    el("a", { href: url, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
    this.unexported = false;
    this.show();
    return name;
  },
};

addEventListener("beforeunload", (event) => {
  if (keeper.unexported && (keeper.waiting.size || !storage.works)) event.preventDefault();
});
