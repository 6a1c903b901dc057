
// A table that sorts by any column and draws its rows a page at a time.
// A column is {title, value(row), show(row)?, style?}; `open(row)` may return a row's details.
class Table {
  constructor(columns, rows, {page = 100, open = null} = {}) {
    Object.assign(this, {columns, page, open});
    this.body = element("tbody");
    this.more = element("button");
    this.more.onclick = () => this.drawMore();
    this.heads = columns.map(column => this.head(column));
    this.node = element("div", "",
      element("table", "", element("thead", "", element("tr", "", this.heads)), this.body),
      this.more);
    this.setRows(rows);
  }

  head(column) {
    const button = element("button", "", column.title);
    const head = element("th", column.style === "number" ? "number" : "", button);
    button.onclick = () => {
      const first = column.style === "number" ? -1 : 1;
      this.direction = this.sorted === column ? -this.direction : first;
      this.sorted = column;
      for (const other of this.heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", this.direction > 0 ? "ascending" : "descending");
      this.setRows(this.rows);
    };
    return head;
  }

  setRows(rows) {
    this.rows = [...rows];
    const value = this.sorted?.value;
    if (value) {
      this.rows.sort((a, b) => this.direction * ((value(a) > value(b)) - (value(a) < value(b))));
    }
    this.drawn = 0;
    this.body.replaceChildren();
    this.drawMore();
  }

  drawMore() {
    const rows = this.rows.slice(this.drawn, this.drawn + this.page);
    this.drawn += rows.length;
    this.body.append(...rows.map(row => this.line(row)));
    this.more.hidden = this.drawn === this.rows.length;
    this.more.textContent = `Show more (${commas(this.rows.length - this.drawn)} left)`;
  }

  line(row) {
    const line = element("tr", this.open ? "opens" : "", this.columns.map(column =>
      element("td", column.style, (column.show ?? column.value)(row))));
    if (this.open) {
      line.tabIndex = 0;
      line.onclick = () => this.toggle(line, row);
      line.onkeydown = event => { if (event.key === "Enter") this.toggle(line, row); };
    }
    return line;
  }

  toggle(line, row) {
    if (line.nextSibling?.className === "details") return line.nextSibling.remove();
    const details = this.open(row);
    if (!details) return;
    const cell = element("td", "", ...details);
    cell.colSpan = this.columns.length;
    line.after(element("tr", "details", cell));
  }
}

function numberColumn(title, value, format = commas) {
  return {title, value, style: "number", show: row => format(value(row))};
}

const codeColumn = (title, value) => ({title, value, style: "code"});
