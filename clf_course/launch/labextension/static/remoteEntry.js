// JupyterLab starts an autosave even while the last is under way, then takes that one's write for someone else's
// and asks whether to overwrite. With the course's short interval that would be common, so saves take turns.
(() => {
  function takeTurns(context) {
    const save = context.save.bind(context);
    let latest = Promise.resolve(), waiting = null;
    context.save = () => {
      waiting ??= latest = latest.catch(() => {}).then(() => {
        waiting = null;
        return save();
      });
      return waiting;
    };
  }

  const patched = new WeakSet();
  const plugin = {
    id: "clf-course:one-save-at-a-time",
    autoStart: true,
    activate(app) {
      const createNew = (_, context) => {
        if (!patched.has(context)) takeTurns(context);
        patched.add(context);
      };
      for (const kind of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(kind, { createNew });
    },
  };
  // What a bundler would make of it: a module federation container with one module.
  (window._JUPYTERLAB ??= {})["clf-course"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
