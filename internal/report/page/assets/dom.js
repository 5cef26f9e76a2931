"use strict";
// The scripts are joined into one, this one first. It holds what all use.

const data = JSON.parse(document.getElementById("data").textContent);
let lang = data.lang;

// A string child becomes a text node. Nothing here or elsewhere parses markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return node;
}
const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const byId = (id) => document.getElementById(id);
const refill = (node, ...children) => { node.replaceChildren(); fill(node, {}, children); };

// logged keeps the writing direction of a log's text from leaking into the page.
const logged = (text) => el("bdi", {}, text);

// withFlags keeps a line from breaking after a flag's dashes.
const withFlags = (text) => text.split(/(--[a-z-]+)/).map((piece, i) => (i % 2 ? el("code", { class: "flag" }, piece) : piece));

const hasWord = (key) => Object.hasOwn(data.words[lang], key);

// t looks a phrase up. A pair of phrases is the singular and the plural, chosen by values.n.
function t(key, values = {}) {
  const entry = data.words[lang][key];
  const phrase = Array.isArray(entry) ? entry[values.n === 1 ? 0 : 1] : entry;
  return phrase.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? number(values[name]) : values[name]));
}

const wholeNumbers = new Intl.NumberFormat("en-US");
const number = (value) => wholeNumbers.format(value);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const listed = (names) => names.join(t("list.separator"));

function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share >= 0.9995 && share < 1) return ">99.9%";
  return `${(100 * share).toFixed(share === 0 || share === 1 ? 0 : 1)}%`;
}

const spellers = { share: percent, score: (v) => v.toFixed(3), turns: (v) => v.toFixed(1), ms: (v) => `${number(Math.round(v))} ms` };
const measured = (measure) => measure?.value != null;
const exact = (measure) => (measure.count == null ? measure.value : measure.count / measure.cases);
const spell = (unit, measure) => (measured(measure) ? spellers[unit](exact(measure)) : "–");
const basis = (measure) => (measure.count == null ? t("basis.cases", { n: measure.cases }) : t("basis.of", { part: measure.count, whole: measure.cases }));
const interval = (unit, measure) => (measure.low == null ? "" : `${spellers[unit](measure.low)}–${spellers[unit](measure.high)}`);
const described = (unit, measure) => [spell(unit, measure), basis(measure), measure.low != null && t("interval", { range: interval(unit, measure) })].filter(Boolean).join(" · ");

const unitOf = (metric) => data.metric_kinds.find((kind) => kind.name === metric).unit;
const metricTitle = (metric) => (hasWord(`metric.${metric}`) ? t(`metric.${metric}`) : metric);
const faultKind = (name) => data.fault_kinds.find((kind) => kind.name === name);

// A case's type is its fault or, without one, its kind.
const typeOf = (c) => c.fault ?? c.kind;
const typeTitle = (type) => faultKind(type)?.title[lang] ?? (hasWord(`type.${type}`) ? t(`type.${type}`) : type);
// A team's own rules come after the built-in faults, and share their hues.
const hues = 16;
const typeClass = (type) => `hue-${data.fault_kinds.findIndex((kind) => kind.name === type) % hues + 1}`;

const severityBadge = (severity) => el("span", { class: `badge ${severity}` }, t(`severity.${severity}`));
const moment = (time) => new Date(time).toLocaleString(lang === "zh" ? "zh-CN" : "en-GB", { dateStyle: "medium", timeStyle: "short" });

const panel = (title, note, ...children) => el("section", { class: "panel" }, el("header", {}, el("h3", {}, title), note && el("p", { class: "note" }, note)), children);
const empty = (text) => el("p", { class: "empty" }, text);
const table = (className, headers, rows) =>
  el("table", { class: className }, el("thead", {}, el("tr", {}, headers.filter(Boolean).map((header) => el("th", { scope: "col" }, header)))), el("tbody", {}, rows));

// A browser may refuse storage, as in a private window or a mail preview.
const storage = {
  works: true,
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`dialogeval.${key}`));
    } catch {
      return null;
    }
  },
  keys(prefix) {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(`dialogeval.${prefix}`)).map((key) => key.slice(`dialogeval.${prefix}`.length));
    } catch {
      return [];
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`dialogeval.${key}`, JSON.stringify(value));
    } catch {
      this.works = false;
    }
  },
};

function announce(text) {
  const toast = byId("toast");
  toast.textContent = text;
  clearTimeout(announce.timer);
  announce.timer = setTimeout(() => toast.replaceChildren(), 7000);
}
