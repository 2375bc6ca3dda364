// The parts that the first board does not need. `withDeferred` loads them once it is on screen.
export { celebrate } from "./confetti.js";
export { openMenu } from "./menu.js";
export { askForPassword } from "./password.js";
export { openResult } from "./result.js";
export { openReview } from "./review.js";
export { openSetup } from "./setup.js";
export { openOptions } from "./table-options.js";
export { explainGame } from "./why.js";
