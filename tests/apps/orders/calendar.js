// A month of days with arrows. `pick` is given the chosen day as 2031-03-14.
function calendar(holder, pick, year = 2031, month = 2, chosen = "") {
  const first = new Date(year, month, 1), count = new Date(year, month + 1, 0).getDate();
  const iso = (day) => new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);
  const days = Array.from({ length: count }, (_, at) =>
    `<span class="day${iso(at + 1) === chosen ? " selected" : ""}" data-day="${at + 1}">${at + 1}</span>`);
  holder.innerHTML = `<div><span class="prev">‹</span> <b>${first.toLocaleString("en", { month: "long", year: "numeric" })}</b>
    <span class="next">›</span></div><div style="display: grid; grid-template-columns: repeat(7, 28px)">${days.join("")}</div>`;
  holder.querySelectorAll("span").forEach((span) => (span.style.cursor = "pointer"));
  holder.onclick = ({ target }) => {
    const turn = { prev: -1, next: 1 }[target.className], day = target.dataset.day;
    if (turn || day) calendar(holder, pick, year, month + (turn ?? 0), day ? iso(+day) : chosen);
    if (day) pick(iso(+day));
  };
}
