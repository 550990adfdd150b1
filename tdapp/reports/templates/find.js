const fold = text => text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "")
  .replace(/[łøđðı]/g, letter => "loddi"["łøđðı".indexOf(letter)]);
const wordsOf = text => fold(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const find = document.getElementById("find"), box = find.querySelector("input");
find.hidden = false;
box.oninput = () => {
  const words = wordsOf(box.value);
  const fits = own => words.every(word => own.some((_, from) => own.slice(from).join("").startsWith(word)));
  const holds = names => !words.length || [...names].some(name => fits(wordsOf(name.textContent)));
  for (const row of document.querySelectorAll("tbody tr"))
    row.hidden = !holds(row.querySelectorAll(".wraps:not(.partner, .opponent)"));
  for (const tie of document.querySelectorAll(".box")) tie.hidden = !holds(tie.querySelectorAll("span"));
  const isEmpty = part => words.length > 0 && !part.querySelector("tbody tr:not([hidden]), .box:not([hidden])");
  for (const part of document.querySelectorAll("section, .part, .round")) part.hidden = isEmpty(part);
  document.querySelector("nav").hidden = words.length > 0;
  document.getElementById("nobody").hidden = !isEmpty(document);
};
