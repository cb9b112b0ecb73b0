// Starts an app, and lays it out.
//
//   startApps(name, (root, data) => ...)   calls back for each new `.kt-NAME`, with its markup in place
//   fitToScreen(root, view)                keeps the board of a BoardView as large as the screen allows;
//                                          it returns a function to call when the view changes its shape
//   isAlone()                              whether the app has the page to itself, unlike in a notebook

// The panel looks best beside the board. It goes below where the squares gain this much,
const GAIN_FOR_STACKING = 1.15;
const ROOMY_SQUARE = 44; // unless the screen is wide, and they have so many pixels anyway.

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
  const ruler = root.appendChild(document.createElement("div")); // Its size does not depend on the layout.
  ruler.className = "kt-ruler";
  const fit = () => {
    root.style.setProperty("--aspect", view.aspect);
    const beside = squareSize(true), stacked = squareSize(false);
    const isRoomy = beside >= ROOMY_SQUARE && ruler.offsetWidth > ruler.offsetHeight;
    root.classList.toggle("kt-beside", isRoomy || GAIN_FOR_STACKING * beside > stacked);
  };
  fit();
  new ResizeObserver(fit).observe(ruler); // A notebook may attach its output later, or resize it.
  return fit;
}
