window.drtsLight ??= (event) => {
  for (const lit of document.querySelectorAll(".drts-lit")) lit.classList.remove("drts-lit");
  const name = event.target.dataset?.variable, owner = event.target.closest?.("[data-words], [data-chain], [data-places]");
  if (!owner || (owner.dataset.words && !name) || owner.closest(".drts-overview")) return;
  const text = owner.closest(".drts").querySelector(".drts-text");
  owner.places ??= JSON.parse(owner.dataset.words ?? owner.dataset.chain ?? owner.dataset.places);
  const places = (name ? owner.places[name] : owner.places) ?? [];
  const words = places.map((place) => text.querySelector(`[data-word="${place}"]`)).filter(Boolean);
  const uses = owner.querySelectorAll(`[data-variable="${name}"]`);
  for (const found of [...words, ...uses]) found.classList.add("drts-lit");
  if (words.length) text.scrollTop = words[0].offsetTop - text.clientHeight / 2;
};
window.drtsJump ??= (event) => {
  const place = event.target.dataset?.word, item = event.target.closest?.(".drts");
  if (!place || !item) return;
  const sentence = place.split("-")[0];
  const own = item.querySelector(`[data-from="${place}"]`) ?? [...item.querySelectorAll(`[data-from^="${sentence}-"]`)].pop();
  own?.scrollIntoView({ block: "center", inline: "nearest" });
  document.querySelector(".drts-found")?.classList.remove("drts-found");
  own?.classList.add("drts-found");
};
window.drtsFilter ??= (event) => {
  const bar = event.target.closest?.(".drts-filter");
  if (!bar) return;
  const status = bar.querySelector("select").value;
  const words = bar.querySelector("input").value.toLowerCase().split(/\s+/).filter(Boolean);
  let shown = 0, all = 0;
  const overview = bar.parentElement.querySelector(".drts-overview");
  for (const item of overview ? [overview] : bar.parentElement.querySelectorAll(".drts")) {
    const before = shown;
    for (const row of item.querySelectorAll("[data-status]")) {
      const said = row.dataset.said.toLowerCase();
      row.hidden = Boolean(status && row.dataset.status !== status) || !words.every((word) => said.includes(word));
      shown += !row.hidden;
      all += 1;
    }
    item.hidden = !overview && Boolean(status || words.length) && shown === before;
  }
  bar.querySelector("output").textContent = `${shown} of ${all} events`;
};
document.addEventListener("input", window.drtsFilter);
document.addEventListener("change", window.drtsFilter);
document.addEventListener("mouseover", window.drtsLight);
document.addEventListener("focusin", window.drtsLight);
document.addEventListener("click", window.drtsJump);
