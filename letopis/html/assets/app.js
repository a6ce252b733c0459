// Every page works without this script. It keeps the chosen files through a failure, and saves a few clicks.
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

// Asks for a job's page until it is one no longer. Gives the page that it became.
async function followJob(address, shown) {
  for (;;) {
    const answer = await fetch(address, { redirect: "manual" });
    if (answer.type === "opaqueredirect") return null;
    const page = parsed(await answer.text());
    const progress = page.querySelector("[data-running]");
    if (!progress) return page;
    [...progress.children].forEach((part, index) => {
      const old = shown.children[index];
      if (!old) shown.append(part);
      else if (old.matches("p") && old.textContent !== part.textContent) old.textContent = part.textContent;
      else if (!old.isEqualNode(part)) old.replaceWith(part);
    });
    await pause(700);
  }
}

function send(form, bar) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
    request.upload.onload = () => bar.removeAttribute("value");
    request.onload = () => resolve(request);
    request.onerror = reject;
    request.open("POST", form.action);
    request.setRequestHeader("Prefer", "respond-async");
    request.send(new FormData(form));
  });
}

function enliven(form) {
  const { text, files } = form.elements;
  const [chooser, names, remover] = form.querySelectorAll(".files > :not(input)");
  const [problem, progress] = ["problem", "progress"].map((id) => document.getElementById(id));
  const submit = form.querySelector(".primary");
  const waiting = [...progress.children].map((part) => part.cloneNode(true));

  function listFiles() {
    names.textContent = [...files.files].map((file) => file.name).join(", ");
    remover.hidden = !files.files.length;
  }
  files.classList.add("unseen");
  chooser.hidden = false;
  files.addEventListener("change", listFiles);
  remover.addEventListener("click", () => ((files.value = ""), listFiles(), files.focus()));
  addEventListener("pageshow", listFiles);

  for (const kind of ["dragover", "dragleave", "drop"]) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", kind === "dragover");
      if (kind !== "drop") return;
      const all = new DataTransfer();
      new Map([...files.files, ...event.dataTransfer.files].map((file) => [file.name, file])).forEach((file) => all.items.add(file));
      files.files = all.files;
      listFiles();
    });
  }
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit.click();
  });

  // Gives the cause of a failure, or leaves for the report.
  async function submitted() {
    if (new Blob([text.value, ...files.files]).size > form.dataset.limit) return form.dataset.tooLarge;
    const answer = await send(form, progress.querySelector("progress"));
    const job = answer.getResponseHeader("Location");
    const page = job ? await followJob(job, progress) : parsed(answer.responseText);
    if (page) return page.getElementById("problem")?.textContent || form.dataset.lost;
    location.assign(job);
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    progress.replaceChildren(...waiting.map((part) => part.cloneNode(true)));
    [problem.hidden, progress.hidden, submit.disabled] = [true, false, true];
    const cause = await submitted().catch(() => form.dataset.lost);
    [progress.hidden, submit.disabled] = [true, false];
    if (!cause) return;
    [problem.textContent, problem.hidden] = [cause, false];
    problem.focus();
  });
}
document.querySelectorAll("#submission").forEach(enliven);

document.querySelectorAll("[data-running]").forEach((progress) =>
  followJob(location.href, progress).then(
    () => location.reload(),
    () => progress.replaceChildren(progress.dataset.lost),
  ),
);
document.querySelector("#problem:not([hidden])")?.focus();

// The first click copies the BBCode. The next, or a browser that forbids copying, opens the page with every form.
for (const link of document.querySelectorAll("a.reply")) {
  const copy = async (event) => {
    event.preventDefault();
    try {
      const answer = await fetch(`${link.href}?format=bbcode`);
      if (!answer.ok) throw answer;
      await navigator.clipboard.writeText(await answer.text());
      link.textContent = link.dataset.copied;
    } catch {
      location.assign(link.href);
    }
  };
  link.addEventListener("click", copy, { once: true });
}
for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copies).select();
    // The clipboard's own interface is closed to a page on plain http from another computer.
    if (document.execCommand("copy")) button.textContent = button.dataset.copied;
  });
}

for (const close of document.querySelectorAll(".toast .close")) {
  close.hidden = false;
  close.addEventListener("click", () => close.parentElement.remove());
}

// Something that is no action has no target and no amount.
for (const action of document.querySelectorAll("select[name=action]")) {
  const fit = () => action.form.querySelectorAll("[name=target], [name=amount]").forEach((field) => (field.disabled = action.value === "none"));
  action.addEventListener("change", fit);
  fit();
}
