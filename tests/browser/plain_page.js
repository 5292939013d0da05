// What anywidget and Jupyter do for a widget: a model, its views, and messages both ways.
// Evaluates to a function that installs `window.host`. plain_page.py is the other half.
() => {
  const models = new Map();
  let received = 0;
  let isOpen = true;

  async function load(id, traits) {
    const events = new EventTarget();
    const unsaved = {};
    const model = {
      get: (name) => traits[name],
      set: (name, value) => (traits[name] = unsaved[name] = value),
      on: (event, listener) => events.addEventListener(event, () => listener()),
      save_changes: () => toPython(id, JSON.stringify(unsaved)),
    };
    const update = (changes) => {
      Object.assign(traits, changes);
      for (const name in changes) events.dispatchEvent(new Event(`change:${name}`));
    };
    document.head.appendChild(document.createElement("style")).textContent = traits._css;
    const url = URL.createObjectURL(new Blob([traits._esm], { type: "text/javascript" }));
    const widget = (await import(url)).default();
    widget.initialize({ model });
    models.set(id, { model, widget, update });
  }

  const cleanUps = [];
  const handlers = {
    load,
    update: (id, changes) => models.get(id).update(changes),
    render(id, width) {
      const { model, widget } = models.get(id);
      const el = document.createElement("div");
      el.style.width = width ?? "";
      document.getElementById("output").append(el);
      cleanUps.push(widget.render({ model, el }), () => el.remove());
    },
    clear() {
      for (const cleanUp of cleanUps.splice(0)) cleanUp();
    },
    close: () => (isOpen = false),
  };

  const waiting = [];
  window.host = {
    /** Resolves once this many of Python's messages have been handled. */
    handled: (count) => received >= count || new Promise((done) => waiting.push([count, done])),
  };

  (async () => {
    while (isOpen) {
      const batch = await fromPython(received);
      for (const [kind, ...values] of batch.map((message) => JSON.parse(message))) {
        try {
          await handlers[kind](...values);
        } catch (error) {
          reportError(error);
        }
        received++;
      }
      for (const [count, done] of waiting) if (received >= count) done();
    }
  })();
};
