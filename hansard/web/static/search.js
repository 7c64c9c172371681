// Search in a published copy, over the files that publishing/search_files.py writes.
"use strict";

const AT_ONCE = 20;
const CONTEXT = 44; // pieces on each side of a match, of which half are words
const { element, words } = hansard;
const loading = new Map();
const arrived = new Map();
hansard.loaded = (name, data) => arrived.set(name, data);

function load(name) {
  if (!loading.has(name)) {
    const script = element("script", { src: `search/${name}.js` });
    loading.set(name, new Promise((resolve, reject) => {
      script.onload = () => resolve(arrived.get(name));
      script.onerror = () => reject(new Error("Part of the index could not be loaded. Try again."));
    }));
    document.head.append(script);
  }
  return loading.get(name);
}

async function holders(index, year, word) {
  const sum = [...word].reduce((total, letter) => total + letter.codePointAt(0), 0);
  const shard = await load(`${year}-${sum % index.shards}`);
  let number = 0;
  return new Set(Object.hasOwn(shard, word) ? shard[word].map((gap) => (number += gap)) : []);
}

// The speeches of one year that hold every word, newest first.
async function candidates(index, [year, sittings], wanted) {
  const [first, ...others] = await Promise.all(wanted.map((word) => holders(index, year, word)));
  return [...first].filter((number) => others.every((other) => other.has(number))).reverse().map((number) => {
    const [start, name, date] = sittings.findLast(([start]) => start <= number);
    return { name, date, at: number - start };
  });
}

const holdsPhrase = (text, wanted) => ` ${words(text).join(" ")} `.includes(` ${wanted.join(" ")} `);

// The paragraph with the phrase, or else with most of the words.
function bestParagraph(paragraphs, wanted) {
  const scores = paragraphs.map((text) => {
    const held = new Set(words(text));
    return wanted.filter((word) => held.has(word)).length + holdsPhrase(text, wanted);
  });
  return scores.indexOf(Math.max(...scores));
}

function context(text, wanted) {
  const pieces = hansard.pieces(text);
  const opensPhrase = (at) => holdsPhrase(pieces.slice(at, at + 2 * wanted.length).join(""), wanted);
  const matches = [...pieces.keys()].filter((at) => hansard.isWanted(pieces[at], wanted));
  const at = matches.find(opensPhrase) ?? matches[0];
  const [start, end] = [Math.max(0, at - CONTEXT), at + CONTEXT + 1];
  return (start ? "… " : "") + pieces.slice(start, end).join("") + (end < pieces.length ? " …" : "");
}

async function hit({ name, date, at }, wanted, asPhrase) {
  const [anchor, member, subject, text] = (await load(name))?.[at] ?? [];
  const held = new Set(words(text ?? ""));
  if (!wanted.every((word) => held.has(word)) || (asPhrase && !holdsPhrase(text, wanted))) return null;
  const paragraphs = text.split("\n");
  const best = bestParagraph(paragraphs, wanted);
  const href = `../sittings/${name}.html?q=${encodeURIComponent(wanted.join(" "))}#${anchor}${best ? `.${best + 1}` : ""}`;
  return element("article", { className: "turn hit" },
    element("h3", {}, member),
    element("p", { className: "about" }, element("a", { href }, date), subject && ` · ${subject}`),
    element("p", { className: "said" }, ...hansard.marked(context(paragraphs[best], wanted), wanted)));
}

function showMembers(index, wanted) {
  const fits = ([name]) => wanted.every((word) => words(name).some((own) => own.startsWith(word)));
  const items = index.members.filter(fits).slice(0, 24).map(([name, file, party]) =>
    element("li", {}, element("a", { className: "name", href: `../members/${file}.html` }, name), " ",
      element("span", { className: "party" }, party ?? "")));
  document.querySelector("#people ul").append(...items);
  document.getElementById("people").hidden = !items.length;
}

async function search(form, status) {
  const asked = new URLSearchParams(location.search);
  form.q.value = asked.get("q") ?? "";
  form.from.value = asked.get("from")?.slice(0, 4) ?? "";
  form.phrase.checked = asked.has("phrase") || /^\s*["“].*["”]\s*$/.test(form.q.value);
  const [wanted, asPhrase] = [words(form.q.value), form.phrase.checked];
  if (!wanted.length) {
    if (form.q.value) status.textContent = "There is nothing to search for. Give at least one word or number.";
    return;
  }
  status.textContent = "Searching …";
  const index = await load("index");
  showMembers(index, wanted);
  const years = index.years.filter(([year]) => ["", year].includes(form.from.value));
  const waiting = (await Promise.all(years.map((year) => candidates(index, year, wanted)))).flat();
  const [hits, more, total] = [document.getElementById("matches"), document.getElementById("more"), waiting.length];
  const showMore = async () => {
    more.hidden = true;
    for (const enough = hits.children.length + AT_ONCE; waiting.length && hits.children.length < enough; ) {
      const found = await Promise.all(waiting.splice(0, AT_ONCE).map((one) => hit(one, wanted, asPhrase)));
      hits.append(...found.filter(Boolean));
    }
    // Whether words stand together is known only of the speeches that have been read.
    const count = asPhrase || !waiting.length ? hits.children.length : total;
    const bound = asPhrase && waiting.length ? "At least " : "";
    status.textContent = `${bound}${count.toLocaleString("en")} ${count === 1 ? "match" : "matches"}${count > 1 ? ", newest first" : ""}`;
    [hits.hidden, more.hidden] = [!count, !waiting.length];
  };
  more.onclick = () => showMore().catch(explain);
  await showMore();
}

function explain(error) {
  document.getElementById("status").textContent = error.message;
}

search(document.querySelector("main form"), document.getElementById("status")).catch(explain);
