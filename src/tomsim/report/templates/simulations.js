(() => {
  const byId = (id) => document.getElementById(id);
  const table = byId("list"), body = table.tBodies[0], size = Number(table.dataset.page);
  const order = new Intl.Collator(undefined, { numeric: true }).compare;
  const rows = Array.from(body.rows, (element) => {
    const cells = Array.from(element.cells, (cell) => cell.textContent).slice(0, -1);
    element.hidden = false;
    return { element, cells, text: cells.join("\t").toLowerCase() };
  });
  const filters = [];
  let matching = rows, start = 0;

  function show() {
    const shown = matching.slice(start, start + size);
    body.replaceChildren(...shown.map((row) => row.element));
    const total = matching.length.toLocaleString("en");
    byId("count").textContent =
      shown.length ? `${start + 1} to ${start + shown.length} of ${total}` : "No simulation matches";
  }

  function select() {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const set = filters.filter(({ menu }) => menu.selectedIndex > 0);
    matching = rows.filter((row) =>
      words.every((word) => row.text.includes(word)) &&
      set.every(({ menu, column }) => row.cells[column] === menu.value));
    start = 0;
    show();
  }

  function sortBy(heading, column) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    // Empty cells go last either way.
    rows.sort((a, b) =>
      !a.cells[column] - !b.cells[column] || sign * order(a.cells[column], b.cells[column]));
    select();
  }

  function addFilter(name, column) {
    const label = document.createElement("label"), menu = document.createElement("select");
    const values = [...new Set(rows.map((row) => row.cells[column]))].filter(Boolean).sort(order);
    menu.append(new Option("All"), ...values.map((value) => new Option(value, value)));
    menu.addEventListener("change", select);
    label.append(name, menu);
    byId("filters").append(label);
    filters.push({ menu, column });
  }

  function turn(pages) {
    const wanted = start + pages * size;
    if (wanted >= 0 && wanted < matching.length) start = wanted;
    show();
  }

  table.querySelectorAll("thead th").forEach((heading, column) => {
    const button = document.createElement("button");
    button.textContent = heading.textContent;
    button.addEventListener("click", () => sortBy(heading, column));
    heading.replaceChildren(button);
    if ("filter" in heading.dataset) addFilter(button.textContent, column);
  });
  byId("search").addEventListener("input", select);
  byId("back").addEventListener("click", () => turn(-1));
  byId("next").addEventListener("click", () => turn(1));
  byId("filters").hidden = byId("pager").hidden = false;
  select();
})();
