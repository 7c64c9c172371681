// Keeps a running job's progress up to date in place, so that the focus stays where the user put it.
const bar = document.querySelector("progress");
const words = document.querySelector("#doing");
const clock = document.querySelector("#elapsed");

async function refresh() {
  try {
    const news = await (await fetch(bar.dataset.news)).json();
    if (news.state !== "running") return location.reload();
    if (words.textContent !== news.doing) words.textContent = news.doing;
    clock.textContent = news.elapsed;
    if (news.fraction) bar.value = news.fraction;
    else bar.removeAttribute("value");
  } catch {
    words.textContent = "The server does not answer. If it was stopped, so was the job.";
  }
  setTimeout(refresh, 500);
}

refresh();
