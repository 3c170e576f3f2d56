/* proto/wire/http.h: a few read-only pages, served on nng's threads for as long as the process
 * lasts. */
#pragma once
#include "proto/base/error.h"
#include "proto/base/text.h"

struct http_page {
    const char *path, *content_type;
    /* Fills the body and returns the status. `uri` includes the query. */
    int (*serve)(const char *uri, struct text *body);
};
enum { HTTP_OK = 200, HTTP_UNAVAILABLE = 503 };

/* `pages` ends with { 0 }, and has to last. */
bool http_open(const char *url, const struct http_page *pages, struct error *err);
