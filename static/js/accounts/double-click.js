// When a form answers fast, the second half of a double click lands on the next page, perhaps on
// Unblock where Block was. A page ignores a double click whose first half it did not see.

let sawFirstClick = false;

function guard(event) {
  if (event.detail <= 1) sawFirstClick = true;
  if (sawFirstClick) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("click", guard, { capture: true });
