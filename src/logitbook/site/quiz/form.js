// The form of an exercise: its parts, in the book's numbers or in a practice variant.
import { html } from "logitbook/explorers/shared/dom.js";
import { field } from "logitbook/site/quiz/field.js";
import { judge } from "logitbook/site/quiz/judge.js";

function showStatement(statement, version) {
  statement.innerHTML = version.statement; // HTML that the question bank wrote
  for (const table of statement.querySelectorAll("table")) {
    const frame = html("div", { class: "pst-scrollable-table-container", tabindex: 0 });
    table.replaceWith(frame);
    table.className = "table";
    frame.append(table);
  }
  statement.append(...version.figures.map((attributes) => html("img", attributes)));
}

export function form(model, progress, keep) {
  const versions = model.get("versions"), results = model.get("results");
  const statement = document.getElementById("statement");
  const button = (text, onclick) =>
    Object.assign(html("button", { type: "button" }, text), { onclick });
  const next = button("New numbers", () => turnTo(progress.version % (versions.length - 1) + 1));
  const back = button("The book's numbers", () => turnTo(0));
  const parts = html("div"), status = html("div", { role: "status" });
  const buttons = html("p", { class: "lb-buttons" }, html("button", {}, "Check"), next, back);
  const el = html("form", {}, parts, buttons, status);
  let fields = [];

  const result = ({ part, text }) => results[judge(part, text)];
  const texts = () => Object.fromEntries(fields.map(({ part, text }) => [part.name, text]));

  function draw() {
    const k = progress.version, version = versions[k];
    window.MathJax?.typesetClear?.([statement, parts]);
    showStatement(statement, version);
    const python = html("code", {}, `variant=${k}`);
    const note = [`Practice set ${k} of ${versions.length - 1}. In Python, give check `, python];
    if (k) statement.prepend(html("p", { class: "lb-aside" }, ...note, "."));
    fields = version.parts.map((part) => field(part, model.get("looks")));
    const forms = new Set(version.parts.filter((part) => !part.options).map((part) => part.form));
    const how = forms.size ? [html("p", {}, [...forms].join(" "))] : [];
    parts.replaceChildren(...how, ...fields.map((each) => each.el));
    for (const each of fields) {
      each.text = progress.typed[k]?.[each.part.name] ?? "";
      if (each.text && progress.checked[k]?.[each.part.name] === each.text) each.show(result(each));
    }
    next.hidden = versions.length === 1;
    back.hidden = k === 0;
    status.replaceChildren();
    // If MathJax has not loaded yet, it will find these formulas when it does.
    window.MathJax?.startup?.promise?.then(() => MathJax.typesetPromise([statement, parts]));
  }

  function turnTo(k) {
    progress.version = k;
    keep();
    draw();
    statement.tabIndex = -1;
    statement.focus({ preventScroll: true });
    statement.scrollIntoView();
  }

  el.oninput = (event) => {
    fields.find((each) => each.el.contains(event.target)).show(null);
    status.replaceChildren();
    progress.typed[progress.version] = texts();
    keep();
  };
  el.onsubmit = (event) => {
    event.preventDefault();
    const said = fields.map((each) => each.show(result(each)));
    const right = fields.filter((each) => result(each).status === "correct").length;
    const done = right === fields.length, k = progress.version;
    const count = `${done ? "All" : `${right} of`} ${fields.length} parts correct. `;
    status.replaceChildren(
      html("b", {}, fields.length > 1 ? count : done ? "Correct. " : "Not there yet. "),
      html("span", { class: "visually-hidden" }, said.join(" ")),
    );
    progress.checked[k] = texts();
    if (done && !progress.solved.includes(k)) progress.solved.push(k);
    keep();
  };
  draw();
  return el;
}
