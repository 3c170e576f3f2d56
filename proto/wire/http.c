#include "proto/wire/http.h"

#include <nng/nng.h>
#include <nng/supplemental/http/http.h>

static void respond(nng_aio *aio)
{
    const struct http_page *page = nng_http_handler_get_data(nng_aio_get_input(aio, 1));
    struct text body = { 0 };
    int status = page->serve(nng_http_req_get_uri(nng_aio_get_input(aio, 0)), &body);
    nng_http_res *response;
    int failure = nng_http_res_alloc(&response);
    if (!failure) {
        nng_http_res_set_status(response, (uint16_t)status);
        nng_http_res_set_header(response, "Content-Type", page->content_type);
        nng_http_res_set_header(response, "Content-Security-Policy",
                                "default-src 'none'; style-src 'unsafe-inline'");
        nng_http_res_copy_data(response, text_string(&body), body.length);
        nng_aio_set_output(aio, 0, response);
    }
    text_free(&body);
    nng_aio_finish(aio, failure);
}

bool http_open(const char *url, const struct http_page *pages, struct error *err)
{
    static nng_http_server *server;
    nng_url *parts = NULL;
    int status = nng_url_parse(&parts, url);
    status = status ? status : nng_http_server_hold(&server, parts);
    for (const struct http_page *page = pages; page->path && !status; page++) {
        nng_http_handler *handler;
        status = nng_http_handler_alloc(&handler, page->path, respond);
        status = status ? status : nng_http_handler_set_data(handler, (void *)page, NULL);
        status = status ? status : nng_http_server_add_handler(server, handler);
    }
    status = status ? status : nng_http_server_start(server);
    if (parts)
        nng_url_free(parts);
    return !status || error_set(err, "cannot serve pages at %s: %s", url, nng_strerror(status));
}
