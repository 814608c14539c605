// The same form in react-jsonschema-form, validating on each key. Its fields have Formwork's
// markup, so that the same style sheets apply to both.
const { createElement: h } = require("react");
const { createRoot } = require("react-dom/client");
const { default: Form } = require("@rjsf/core");
const { default: validator } = require("@rjsf/validator-ajv8");

function FieldTemplate({ id, label, children, rawErrors = [], schema }) {
  if (schema.type === "object") return children;
  return h("div", { className: "field" }, h("div", { className: "row" },
    h("div", { className: "label" }, h("label", { htmlFor: id }, label)),
    h("div", { className: "value" }, children),
    h("div", { className: "notes" }, rawErrors.map((error) => h("p", { className: "message", "data-level": "error", key: error }, error)))));
}

const ObjectFieldTemplate = ({ title, properties }) => h("div", { className: "field" }, h("h2", null, title), h("div", { className: "inside" }, properties.map(({ content }) => content)));

window.showForm = (schema, formData) =>
  createRoot(document.getElementById("form")).render(h(Form, { schema, formData, validator, liveValidate: "onChange", showErrorList: false, templates: { FieldTemplate, ObjectFieldTemplate } }));
