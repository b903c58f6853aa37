// Once the login has ended, a live page is given the login form in place of its news. Loading it anew leads there, and back.
document.addEventListener("htmx:beforeSwap", event => {
  if (new URL(event.detail.xhr.responseURL).pathname.endsWith("/login")) {
    event.detail.shouldSwap = false;
    location.reload();
  }
});

// Keeps what is typed in this tab until the server has saved it, so that it outlives an error or an expired login.
const form = document.getElementById("write");
const typed = JSON.parse(sessionStorage.getItem("typed"));

if (document.getElementById("saved")) {
  sessionStorage.removeItem("typed");
  history.replaceState(null, "", location.pathname);
}
if (typed && document.getElementById("go-on")) {
  document.getElementById("go-on").href = typed.page;
}
if (form) {
  const fields = ["subject", "content", "charset", "demoRecipients"].filter(name => form.elements[name]);
  const file = form.elements.recipients;
  let chosen = "";

  if (typed && typed.page === form.dataset.page && !document.getElementById("refusal")) {
    fields.forEach(name => form.elements[name].value = typed[name] ?? "");
    chosen = typed.file;
    const again = document.getElementById("choose-again");
    again.hidden = !chosen;
    again.textContent = `Choose ${chosen} again: a browser does not keep a file.`;
  }
  form.addEventListener("input", () => {
    chosen = file.files[0]?.name ?? chosen;
    if (file.files.length && form.elements.demoRecipients) {
      form.elements.demoRecipients.value = "";
    }
    file.setCustomValidity(file.files[0]?.size > file.dataset.most ? file.dataset.tooLarge : "");
    const values = Object.fromEntries(fields.map(name => [name, form.elements[name].value]));
    sessionStorage.setItem("typed", JSON.stringify({...values, page: form.dataset.page, file: chosen}));
  });
}
