// Start each live block: hand its module a stand-in for anywidget's model, and swap out the fallback.
document.querySelectorAll("[data-module]").forEach(async (block) => {
  const state = JSON.parse(block.dataset.state);
  const events = new EventTarget();
  const model = {
    get: (key) => state[key],
    set(key, value) {
      state[key] = value;
      for (const name of [`change:${key}`, "change"]) events.dispatchEvent(new Event(name));
    },
    on: (name, listener) => events.addEventListener(name, listener),
    off: (name, listener) => events.removeEventListener(name, listener),
    save_changes() {},
  };
  const { render } = (await import(block.dataset.module)).default;
  const el = document.createElement("div");
  block.replaceChildren(el);
  await render({ model, el });
  block.dataset.ready = "";
});
