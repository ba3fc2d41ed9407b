from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Lays every form out with our own field template."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
