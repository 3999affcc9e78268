// @ts-nocheck
// Switches that hold for every puzzle: "feedback", and "learnt race" and the like.
export const Settings = (() => {
  const unsaved = new Map();

  function isOn(name) {
    try {
      return unsaved.get(name) ?? localStorage.getItem(`kibitz-setting:${name}`) === "on";
    } catch {
      return false;
    }
  }

  function set(name, on) {
    try {
      localStorage.setItem(`kibitz-setting:${name}`, on ? "on" : "off");
      unsaved.delete(name);
    } catch {
      unsaved.set(name, on);
    }
  }

  return { isOn, set };
})();
