"use strict";

const REFRESH_MS = 2000;
const OLD_AFTER_MS = 5000;
const NOTICE_MS = 10000;

// The second click of a double click may land on the next page, where another control has the place.
let deafUntil = 0;
addEventListener("click", (event) => {
    if (event.target.closest("a, button") && (event.detail > 1 || (event.detail > 0 && performance.now() < deafUntil))) {
        event.preventDefault();
    }
}, true);

let postedAt = -Infinity;
addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (performance.now() - postedAt < 1000 || (question && !confirm(question))) {
        event.preventDefault();
    } else if (event.target.method === "post") {
        postedAt = performance.now();
        const top = event.submitter?.getBoundingClientRect().top;
        sessionStorage.setItem("rowcall-place", JSON.stringify({ path: location.pathname, id: event.submitter?.id, top }));
    }
});

// An action loads its page anew. Its button gets the focus and the place on the screen that it had, clear of the notice.
function returnToPlace() {
    const place = JSON.parse(sessionStorage.getItem("rowcall-place"));
    sessionStorage.removeItem("rowcall-place");
    const button = place?.path === location.pathname && document.getElementById(place.id);
    if (button) {
        scrollBy(0, button.getBoundingClientRect().top - place.top);
        button.focus({ preventScroll: true });
        document.querySelector(".notices").classList.toggle("above", button.getBoundingClientRect().top > innerHeight / 2);
    }
}

// After Back, a browser keeps what was chosen in the form, though the list below is that of the earlier search.
addEventListener("pageshow", (event) => event.persisted && document.querySelector("[role=search]")?.reset());

// Replacing the page under a pressed button or a selection would lose the click or the selection.
let pressed = false;
addEventListener("pointerdown", () => (pressed = true));
addEventListener("pointerup", () => (pressed = false));
addEventListener("pointercancel", () => (pressed = false));

const isBeingRead = (live) =>
    pressed ||
    !getSelection().isCollapsed ||
    live.querySelector("details[open]") !== null ||
    [...live.querySelectorAll("pre")].some((text) => text.scrollTop > 0 || text === document.activeElement);

// Returns a function that finds the control in a later version of the page.
function finder(live, control) {
    const nameOf = (element) => element.id || element.getAttribute("href") || element.textContent;
    const namesakes = (root) => [...root.querySelectorAll("a, button, summary")].filter((each) => nameOf(each) === nameOf(control));
    const place = control && live.contains(control) ? namesakes(live).indexOf(control) : -1;
    return (root) => (place < 0 ? undefined : namesakes(root)[place]);
}

// Returns false, and leaves the page as it is, if the button under the pointer would move.
function swap(live, fresh) {
    const pointedAt = document.querySelector("main button:hover");
    const top = pointedAt?.getBoundingClientRect().top;
    const inLive = live.contains(pointedAt);
    const findPointedAt = finder(live, pointedAt);
    const findFocused = finder(live, document.activeElement);
    live.replaceWith(fresh);
    const successor = inLive ? findPointedAt(fresh) : pointedAt;
    const moved = Boolean(successor) && Math.abs(successor.getBoundingClientRect().top - top) > 2;
    if (moved) {
        fresh.replaceWith(live);
    } else if (pointedAt && successor?.textContent !== pointedAt.textContent) {
        deafUntil = performance.now() + 700;
    }
    findFocused(moved ? live : fresh)?.focus({ preventScroll: true });
    return !moved;
}

let shownAt = Date.now();
let paused = false;
let loggedOut = false;

async function refresh() {
    const live = document.getElementById("live");
    if (!live) {
        return;
    }
    try {
        if (!document.hidden) {
            const response = await fetch(location.href, { redirect: "manual", signal: AbortSignal.timeout(30000) });
            loggedOut = response.type === "opaqueredirect" || [401, 403].includes(response.status);
            const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main > div");
            paused = response.ok && (isBeingRead(live) || !swap(live, fresh));
            if (response.ok && !paused) {
                shownAt = Date.now();
            }
        }
    } catch {
        paused = false;
    }
    setTimeout(refresh, REFRESH_MS);
}

function markIfOld() {
    const old = document.getElementById("live") !== null && Date.now() - shownAt > OLD_AFTER_MS;
    const mark = document.getElementById("stale");
    const since = new Date(shownAt).toISOString().slice(11, 19) + " UTC";
    const text = paused
        ? `Updates are paused while you read or point. This is the page of ${since}.`
        : `This page could not be refreshed, so its figures are old. They are of ${since}.`;
    if (old && mark.textContent !== text) {
        mark.textContent = text;
    }
    mark.hidden = !old || loggedOut;
    document.getElementById("logged-out").hidden = !loggedOut;
    document.body.classList.toggle("old", old && !paused);
}

addEventListener("DOMContentLoaded", () => {
    // A form that was refused comes back under the address of its action, which cannot be loaded again.
    history.replaceState(history.state, "", document.querySelector("link[rel=canonical]")?.href);
    returnToPlace();
    document.getElementById("refusal")?.focus();
    setTimeout(refresh, REFRESH_MS);
    setInterval(markIfOld, 500);
    setTimeout(() => document.getElementById("notice")?.remove(), NOTICE_MS);
});
