// Elements are built from nodes and text, never from HTML, so no name can become markup.
export const $ = (id) => document.getElementById(id);

export function make(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// A handler that ignores a double click and shows a failure in the element `alert`.
export function action(alert, work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    $(alert).textContent = "";
    try {
      await work();
    } catch (error) {
      $(alert).textContent = error.message;
      $(alert).scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  };
}
