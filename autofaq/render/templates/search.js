// Searching the index in search/, whose layout autofaq/render/search.py describes.
const autofaqSearch = (() => {
  const folder = new URL("search/", document.currentScript.src);
  const MOST_WORDS = 12, SHORTEST_PREFIX = 3;
  const files = new Map();
  // For each word of the shards loaded so far: its entries, or the word that has them.
  const known = new Map();
  let indexFile = "index.js";

  // Scripts, because a page that was opened from disk may not fetch.
  function load(name) {
    if (!files.has(name)) {
      files.set(name, new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = new URL(name, folder);
        script.onload = () => { script.remove(); resolve(script.value); };
        script.onerror = () => { script.remove(); reject(new Error(`${name} did not load`)); };
        document.head.append(script);
      }));
    }
    return files.get(name);
  }

  // The same as words.py.
  const words = (text) =>
    text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = (word) => (typeof known.get(word) === "string" ? known.get(word) : word);

  async function learn(index, word, asPrefix) {
    const above = index.shards.filter(([prefix]) => word.startsWith(prefix));
    const home = above.sort((a, b) => b[0].length - a[0].length).slice(0, 1);
    const below = asPrefix ? index.shards.filter(([prefix]) => prefix.startsWith(word)) : [];
    const shards = await Promise.all([...new Set([...home, ...below])].map(([, name]) => load(`${name}.js`)));
    const found = [];
    for (const shard of shards) {
      for (const [other, value] of shard) {
        known.set(other, value);
        if (asPrefix ? other.startsWith(word) : other === word) found.push(other);
      }
    }
    return found;
  }

  // The stems that a typed word may mean. One that the site lacks may have another ending there.
  async function meanings(index, word, unfinished) {
    let found = await learn(index, word, unfinished && word.length >= SHORTEST_PREFIX);
    for (let cut = 0; !found.length && cut <= 3 && word.length - cut >= (cut ? 4 : 2); cut++) {
      found = await learn(index, word.slice(0, word.length - cut), true);
    }
    const stems = [...new Set(found.map(stem))];
    await Promise.all(stems.filter((s) => !known.has(s)).map((s) => learn(index, s, false)));
    return stems;
  }

  // BM25. What only begins with the word counts for less, and as no rarer than all such together.
  function scores(index, word, stems) {
    const rarity = (count) => Math.log(1 + index.entries / count);
    const all = stems.reduce((sum, s) => sum + known.get(s).length, 0);
    const found = new Map();
    for (const s of stems) {
      const postings = known.get(s);
      const worth = s === stem(word) ? rarity(postings.length) : 0.7 * rarity(all);
      let entry = 0;
      for (const packed of postings) {
        entry += Math.floor(packed / index.levels);
        found.set(entry, Math.max(found.get(entry) ?? 0, worth * (packed % index.levels)));
      }
    }
    return found;
  }

  async function search(query, count) {
    const index = await load(indexFile);
    const typed = [...new Set(words(query))].slice(0, MOST_WORDS);
    const last = /\s$/.test(query) ? null : words(query).at(-1);
    const content = typed.filter((word) => !index.functionWords.includes(word));
    const needed = content.length ? content : typed;
    const meant = await Promise.all(typed.map((word) => meanings(index, word, word === last && needed.includes(word))));

    const hits = new Map();
    typed.forEach((word, n) => {
      const counts = needed.includes(word);
      for (const [entry, score] of scores(index, word, meant[n])) {
        if (!hits.has(entry)) hits.set(entry, { entry, words: 0, score: 0 });
        hits.get(entry).words += counts;
        hits.get(entry).score += counts ? score : score / 3;
      }
    });
    let most = 1;
    for (const hit of hits.values()) most = Math.max(most, hit.words);
    const best = [...hits.values()].filter((hit) => hit.words === most);
    best.sort((a, b) => b.score - a.score || (a.entry % index.stride) - (b.entry % index.stride));

    const results = await Promise.all(best.slice(0, count).map(async ({ entry }) => {
      const [page, title, entries] = await load(`${index.articles[Math.floor(entry / index.stride)]}.js`);
      const [anchor, question, lines] = entries[entry % index.stride];
      return { url: new URL(`../${page}#${anchor}`, folder).href, title, question, lines };
    }));
    const sought = new Set(meant.filter((_, n) => needed.includes(typed[n])).flat());
    const matches = (text) => words(text).some((word) => sought.has(stem(word)));
    return { results, total: best.length, partial: most < needed.length, matches };
  }

  // A rebuild deletes the files that an open page's or a cache's index still names.
  return (query, count) => search(query, count).catch(() => {
    files.clear();
    known.clear();
    indexFile = `index.js?${Date.now()}`;
    return search(query, count);
  });
})();
