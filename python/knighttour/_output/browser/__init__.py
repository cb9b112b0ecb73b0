"""What the pages for a browser share. A page is one file that works offline, made of plain files.

An *app* called NAME is a folder with `NAME.html`, `NAME.css` and some scripts:

    app = App(__package__, "puzzle", scripts=("game.js", "controls.js"))
    html = page(title, app.fragment(title, data, {"caption": caption}))

Each of these files has its interface at its top:

    base.css    colours for light and dark, buttons, and the markup that the layout expects
    app.js      `startApps`, which hands an app its element and its data, and `fitToScreen`
    board.js    `BoardView`, which draws a board and what lies on it
"""
