// An exercise's page: the form, a pointer to the notebook, and hints that open one at a time.
import { html } from "logitbook/explorers/shared/dom.js";
import { form } from "logitbook/site/quiz/form.js";
import { load, save } from "logitbook/site/quiz/progress.js";

function pointer(model, progress, keep) {
  const tick = html("input", { type: "checkbox" });
  tick.checked = progress.notebook;
  tick.onchange = () => {
    progress.notebook = tick.checked;
    keep();
  };
  const what = model.get("versions").length ? "The rest of this exercise" : "This exercise";
  const link = html("a", { href: model.get("notebook"), download: "" }, "its notebook");
  const help = html("a", { href: "../chapters/download.html" }, "how to run it");
  return html(
    "div",
    { class: "lb-aside" },
    html("p", {}, `${what} needs Python. Fill in the cells below in `, link, " (", help, ")."),
    html("label", {}, tick, " My notebook passes its check"),
  );
}

function hintsInTurn(progress, keep) {
  const hints = document.querySelectorAll("#hints details");
  const reveal = () => hints.forEach((hint, place) => hint.hidden = place > progress.hints);
  hints.forEach((hint, place) =>
    hint.ontoggle = () => {
      progress.hints = Math.max(progress.hints, place + 1);
      keep();
      reveal();
    }
  );
  reveal();
}

export default {
  render({ model, el }) {
    const number = model.get("number"), progress = load(number);
    const unsaved = html("p", { hidden: "" }, "This browser will not store your progress.");
    const keep = () => unsaved.hidden = save(number, progress);
    el.className = "lb-quiz";
    if (model.get("versions").length) el.append(form(model, progress, keep));
    if (model.get("python").length) el.append(pointer(model, progress, keep));
    el.append(unsaved, html("p", {}, html("a", { href: "index.html" }, "See your progress")));
    hintsInTurn(progress, keep);
  },
};
