"use strict";
// Whatever comes from the report is added as a text node, and never parsed as HTML.
const $ = (selector) => document.querySelector(selector);
const report = JSON.parse($("#data").textContent);
const PARTS = { startup: "Start-up", planning: "Planning", execution: "Execution", own: "Own code" };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const row = (...cells) => element("tr", "", ...cells);
const cell = (...children) => element("td", "", ...children);
const number = (text) => element("td", "number", text);
const code = (line) => element("code", "", line || "(no line known)");
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

function bar(time, whole) {
  const parts = Object.keys(PARTS).map((part) => {
    const piece = element("span", part);
    piece.style.width = `${(100 * time[part]) / (whole || 1)}%`;
    return piece;
  });
  return element("div", "bar", ...parts);
}

/** Returns a function that fills the table. Rows are made only as they are asked for. */
function pagedTable(table, firstRows, toRow) {
  const more = element("button", "");
  table.after(more);
  return function show(items, limit = firstRows) {
    table.tBodies[0].replaceChildren(...items.slice(0, limit).map(toRow));
    more.hidden = items.length <= limit;
    more.textContent = `Show more (${items.length - limit} left)`;
    more.onclick = () => show(items, limit * 4);
  };
}

function showHeader() {
  const tests = report.tests.filter((test) => test.isTest).length;
  $("#run").append(
    `${count(tests, "test")} on ${count(report.workers.length, "worker")} in ${report.seconds.toFixed(1)} s, `,
    `started ${new Date(report.started).toLocaleString()}`,
  );
  $("#total").append(bar(report.time, report.time.total));
  for (const [part, label] of Object.entries(PARTS)) {
    $("#legend").append(element("li", "", element("i", part), `${label} ${report.time[part].toFixed(1)} s`));
  }
  $("#problems").append(...report.problems.map((problem) => element("li", "", `Incomplete: ${problem}`)));
}

function findingRow(finding) {
  const details = element(
    "details",
    "quiet",
    element("summary", "", `In ${count(finding.tests.length, "test")}`),
    element("p", "", finding.tests.join(", ")),
  );
  if (finding.related.length > 0) {
    details.append(element("p", "", "See also ", code(finding.related.join(", "))));
  }
  return row(
    number(`${finding.seconds.toFixed(2)} s`),
    cell(code(finding.line), details),
    cell(element("p", "", finding.problem), element("p", "quiet", finding.fix)),
  );
}

function showTests() {
  const columns = { total: "Seconds", ...PARTS, tasks: "Tasks", rows: "Rows" };
  const valueOf = (test, column) => test.time[column] ?? test[column];
  const slowest = report.tests[0].time.total;
  const show = pagedTable($("#tests"), 25, (test) => {
    const name = element("td", test.isTest ? "" : "quiet", test.title);
    name.title = test.suite;
    const figures = Object.keys(columns).map((key) => number(test.time[key]?.toFixed(2) ?? test[key].toLocaleString("en")));
    return row(name, cell(bar(test.time, slowest)), ...figures);
  });
  let order = "total";
  function update() {
    const wanted = $("#filter").value.toLowerCase();
    const tests = report.tests.filter((test) => `${test.suite} ${test.name}`.toLowerCase().includes(wanted));
    show(tests.sort((a, b) => valueOf(b, order) - valueOf(a, order)));
    for (const heading of document.querySelectorAll("#tests th[data-column]")) {
      heading.ariaSort = heading.dataset.column === order ? "descending" : null;
    }
  }
  for (const [column, label] of Object.entries(columns)) {
    const heading = element("th", "number", element("button", "", label));
    heading.dataset.column = column;
    heading.onclick = () => {
      order = column;
      update();
    };
    $("#tests thead tr").append(heading);
  }
  $("#filter").oninput = update;
  update();
}

/** On a canvas, since ten thousand elements would be slow to lay out. */
function showTimeline() {
  const [LANE, GAP, AXIS] = [22, 6, 18];
  const canvas = $("#timeline");
  const tests = report.tests.filter((test) => test.isTest);
  const height = report.workers.length * (LANE + GAP) + AXIS;
  const scale = () => canvas.clientWidth / (report.seconds || 1);
  canvas.style.height = `${height}px`;

  function draw() {
    const style = getComputedStyle(canvas);
    const colors = Object.fromEntries(
      [...Object.keys(PARTS), "rule", "quiet", "paper"].map((name) => [name, style.getPropertyValue(`--${name}`)]),
    );
    const [width, perSecond] = [canvas.clientWidth, scale()];
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    function fill(color, worker, start, seconds) {
      pen.fillStyle = colors[color];
      pen.fillRect(start * perSecond, worker * (LANE + GAP), seconds * perSecond, LANE);
    }
    report.workers.forEach((worker, lane) => fill("rule", lane, worker.start, worker.end - worker.start));
    for (const test of tests) {
      let at = test.start;
      for (const part of Object.keys(PARTS)) {
        fill(part, test.worker, at, test.time[part]);
        at += test.time[part];
      }
      if (test.time.total * perSecond > 4) fill("paper", test.worker, test.start, 1 / perSecond);
    }
    const magnitude = 10 ** Math.floor(Math.log10(report.seconds || 1));
    const step = [0.2, 0.5, 1].map((share) => share * magnitude).find((each) => report.seconds / each <= 10);
    pen.fillStyle = colors.quiet;
    pen.font = "12px system-ui, sans-serif";
    for (let at = 0; at * perSecond < width - 40; at += step) {
      pen.fillText(`${+at.toPrecision(3)} s`, at * perSecond, height - 4);
    }
  }

  canvas.onmousemove = (pointer) => {
    const lane = Math.floor(pointer.offsetY / (LANE + GAP));
    const at = pointer.offsetX / scale();
    const test = tests.find((each) => each.worker === lane && each.start <= at && at < each.start + each.time.total);
    if (lane < report.workers.length) {
      const what = test ? `${test.title}, ${test.time.total.toFixed(2)} s` : "outside tests";
      $("#pointed").textContent = `Worker ${report.workers[lane].name}: ${what}`;
    }
  };
  addEventListener("resize", draw);
  draw();
}

showHeader();
pagedTable($("#findings"), 10, findingRow)(report.findings);
$("#no-findings").hidden = report.findings.length > 0;
showTests();
pagedTable($("#calls"), 10, (call) =>
  row(
    cell(code(call.line)),
    cell(call.method),
    cell(call.notReusable),
    number(call.times),
    number(call.seconds.toFixed(2)),
  ),
)(report.calls);
showTimeline();
