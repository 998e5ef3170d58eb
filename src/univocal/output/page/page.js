const form = document.querySelector("form");
const count = document.querySelector("[role=status]");
const all = count.textContent;
const findings = [...document.querySelectorAll("article")].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
  files: [...element.querySelectorAll("[data-file]")].map((place) => place.dataset.file),
}));

function filter() {
  const { search, severity, rule, file } = Object.fromEntries(new FormData(form));
  const words = search.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const { element, text, files } of findings) {
    element.hidden = !(
      (!severity || element.dataset.severity === severity) &&
      (!rule || element.dataset.rule === rule) &&
      (!file || files.includes(file)) &&
      words.every((word) => text.includes(word))
    );
    shown += !element.hidden;
  }
  count.textContent = shown === findings.length ? all : `${shown} of ${all}`;
}

form.hidden = !findings.length;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// The fields are cleared, or restored by the browser, only after these events.
form.addEventListener("reset", () => setTimeout(filter));
addEventListener("pageshow", () => setTimeout(filter));
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select")) {
    event.preventDefault();
    form.search.focus();
  }
});
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")];
  const show = (open) => closed.forEach((details) => (details.open = open));
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
});
