"""Turn stored notebook outputs into parts of a page. myst-nb finds this by its entry point."""

from docutils import nodes
from myst_nb.core.render import MimeData, MimeRenderPlugin, NbElementRenderer

STILL = "A still picture. Run this notebook in Jupyter, and controls appear that redraw it."


class Outputs(MimeRenderPlugin):
    # A stock widget is dead without a kernel, so the picture stored beside it is shown.
    mime_priority_overrides = [("*", "application/vnd.jupyter.widget-view+json", None)]

    @staticmethod
    def handle_mime(
        renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        about = data.output_metadata.get("image/png", {})
        if data.mime_type != "image/png" or "alt" not in about:
            return None
        (image,) = renderer.render_image(data)
        image["alt"] = about["alt"]
        note = nodes.paragraph(text=STILL, classes=["still-note"])
        return [image, note] if about.get("still") else [image]
