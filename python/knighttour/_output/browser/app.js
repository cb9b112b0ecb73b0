// Starts an app, and lays it out.
//
//   startApps(name, (root, data) => ...)   calls back for each new `.kt-NAME`, with its markup in place
//   fitToScreen(root, view)                keeps the board of a BoardView as large as the screen allows
//   isAlone()                              whether the app has the page to itself, unlike in a notebook

// The panel looks best beside the board, so it goes below only where the board gains this much.
const GAIN_FOR_STACKING = 1.15;

function isAlone() {
  return document.body.classList.contains("kt-page");
}

// The markup waits inside a script element. So where scripts are removed, no dead controls are left.
function startApps(name, start) {
  for (const root of document.querySelectorAll(`.kt-${name}[data-app]`)) {
    const data = JSON.parse(root.dataset.app);
    delete root.dataset.app; // The script of the next app passes this one over.
    root.innerHTML = root.querySelector("script").textContent;
    root.tabIndex = 0;
    start(root, data);
  }
}

// Tries both layouts of base.css, since the better one depends on the shapes of both the board and the screen.
function fitToScreen(root, view) {
  const squareSize = (isBeside) => {
    root.classList.toggle("kt-beside", isBeside);
    return view.squareSize();
  };
  const fit = () => root.classList.toggle("kt-beside", GAIN_FOR_STACKING * squareSize(true) > squareSize(false));
  root.style.setProperty("--aspect", view.aspect);
  fit();
  // A notebook may attach its output later, or resize it. The ruler's size does not depend on the layout.
  const ruler = root.appendChild(document.createElement("div"));
  ruler.className = "kt-ruler";
  new ResizeObserver(fit).observe(ruler);
}
