// Gathers the rows of all documents in one table, sorts it, and shows the selected row's sentence.
const overview = document.querySelector(".drts-overview"), body = overview.querySelector("tbody");
const pane = document.querySelector(".drts-selected");
for (const table of document.querySelectorAll(".drts-events")) {
  const item = table.closest(".drts");
  for (const row of table.querySelectorAll("[data-status]")) {
    row.item = item;
    row.cells[0].textContent = item.dataset.title;
    row.lastElementChild.remove();
    for (const cell of row.cells) cell.title = cell.textContent;
    body.append(row);
  }
  table.remove();
}
const inOrder = [...body.rows];
document.querySelector(".drts-filter output").textContent = `${inOrder.length} events`;
const documents = document.querySelector(".drts-documents");
const failures = documents.querySelectorAll("[data-failed]").length;
documents.open = !inOrder.length;
if (failures) documents.firstElementChild.append(` (${failures} could not be parsed)`);

overview.querySelector("thead").addEventListener("click", (event) => {
  const header = event.target.closest("th"), sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const key = ({ cells }) => cells[header.cellIndex].dataset.key || cells[header.cellIndex].textContent;
  // Empty cells come last in either direction.
  const order = (one, other) => !key(one) - !key(other) || sign * compare(key(one), key(other));
  for (const row of [...inOrder].sort(order)) body.append(row);
});

body.addEventListener("focusin", ({ target: row }) => {
  body.querySelector('[aria-selected="true"]')?.removeAttribute("aria-selected");
  row.ariaSelected = "true";
  const sentence = row.item.querySelector(`template[data-sentence="${row.dataset.sentence}"]`);
  pane.replaceChildren(sentence.content.cloneNode(true));
  for (const place of JSON.parse(row.dataset.places)) {
    pane.querySelector(`[data-word="${place}"]`)?.classList.add("drts-marked");
  }
});
