<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ site_url | href }}</loc></url>
{% for faq in faqs %}
<url><loc>{{ site_url | href }}{{ faq | path }}</loc></url>
{% endfor %}
</urlset>
