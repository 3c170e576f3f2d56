/* Joining a server, or becoming one. */
#include "renderd/online/online.h"

static void draw_field(struct ui *ui, struct rect *box, const char *label, struct field *field,
                       const char *hint, bool is_eager)
{
    struct rect row = cut_top(box, BUTTON_HEIGHT, GAP);
    paint_text(ui->cr, cut_left(&row, 110, GAP), PLAIN(14, INK_TEXT), "%s", label);
    ui_field(ui, row, field, hint, is_eager);
}

static void draw_entrance(struct app *app)
{
    struct ui *ui = &app->ui;
    struct online *online = app->online;
    bool is_idle = online->state == ONLINE_SIGNED_OUT, has_name = online->name.text.length;
    struct rect box = title_dialog(app, 640, 360, _("Play Online")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    ui_paragraph(ui, &box, PLAIN(13, INK_DIM),
                 _("Paste an invitation to join a friend or a club. Or host, and pass your own "
                   "invitation on."));
    draw_field(ui, &box, _("Invitation"), &online->invitation, "tls+tcp://\u2026", true);
    draw_field(ui, &box, _("Name"), &online->name, "", false);
    draw_field(ui, &box, _("Password"), &online->password, _("None for a guest"), false);
    cut_left(&box, 110, GAP);
    ui_checkbox(ui, cut_top(&box, 28, 0), &online->registers,
                _("Make an account with this password"));
    if (ui_action(ui, &buttons,
                  look_if(is_idle && has_name && online->invitation.text.length, BUTTON_PRIMARY),
                  SDLK_RETURN, is_idle ? _("Join") : _("Connecting\u2026")))
        online_sign_in(app, NULL);
    if (ui_action(ui, &buttons, look_if(is_idle && has_name, BUTTON_PLAIN), CTRL | SDLK_h,
                  _("Host")))
        online_sign_in(app, "");
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Back")))
        app_show(app, SCREEN_TITLE);
}

void online_screen(struct app *app)
{
    const struct online *online = online_of(app);
    (!online_is_in(app)            ? draw_entrance
     : wml_has(online->room, "id") ? room_screen
                                   : lobby_screen)(app);
}
