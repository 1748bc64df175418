// Starts Swagger UI on /docs. It is a file because the pages' policy allows no inline script.

const domNode = document.getElementById("api");
// Left to itself, Swagger UI would have another host validate the description.
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.description,
  validatorUrl: null,
  deepLinking: true,
});
