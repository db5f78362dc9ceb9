// JupyterLab starts an autosave even while the last is under way, then takes that one's write for someone else's
// and asks whether to overwrite. With the course's short interval that would be common, so saves take turns.
(() => {
  function takeTurns(_widget, context) {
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

  const plugin = {
    id: "clf-course:one-save-at-a-time",
    autoStart: true,
    activate(app) {
      for (const kind of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(kind, { createNew: takeTurns });
    },
  };
  // What a bundler would make of it: a module federation container with one module.
  (window._JUPYTERLAB ??= {})["clf-course"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
