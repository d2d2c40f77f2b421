// Fill in the progress column of the list of exercises.
import { html } from "logitbook/explorers/shared/dom.js";
import { forget, load } from "logitbook/site/quiz/progress.js";

const DONE = "✓ Done";

function describe({ solved, notebook, typed, hints }, needs) {
  if ((!needs.page || solved.length) && (!needs.python || notebook)) {
    return solved.length > 1 ? `${DONE} ${solved.length} times` : DONE;
  }
  return notebook || hints || Object.keys(typed).length ? "Started" : "Not started";
}

export default {
  render({ model, el }) {
    const exercises = Object.entries(model.get("needs"));
    const bar = html("progress", { max: exercises.length, "aria-label": "Exercises done" });
    const count = html("b", { role: "status" });
    const clear = html("button", {}, "Forget my progress");

    function draw() {
      let done = 0;
      for (const [number, needs] of exercises) {
        const words = describe(load(number), needs);
        document.querySelector(`[data-progress="${number}"]`).textContent = words;
        done += words.startsWith(DONE);
      }
      bar.value = done;
      count.textContent = `${done} of ${exercises.length} done`;
    }

    clear.onclick = () => {
      if (!confirm("Forget your answers to all the exercises?")) return;
      for (const [number] of exercises) forget(number);
      draw();
    };
    el.className = "lb-quiz";
    el.append(html("p", { class: "lb-buttons" }, bar, count, clear));
    for (const event of ["pageshow", "storage"]) addEventListener(event, draw);
    draw();
  },
};
