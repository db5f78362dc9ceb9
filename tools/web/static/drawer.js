// On a phone the contents are a dialog, and a link within the page would leave it open.
addEventListener("click", (event) => event.target.closest("dialog a[href]")?.closest("dialog").close());
