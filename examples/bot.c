/* A bot that needs nothing but nng: cc bot.c -lnng -o bot
 *
 *     bot URL                plays side 1 of a new skirmish, against the server's AI
 *     bot URL NAME ROOM      takes a free seat in that room, as a guest
 *
 * It knows no rules. It asks the match for the legal orders and for the odds, attacks where it is
 * unlikely to die, recruits, and walks toward the last enemy that it saw. The server
 * writes one key or tag to a line, which is all the WML that this needs to read. */
#include <nng/nng.h>
#include <nng/protocol/pair0/pair.h>
#include <nng/supplemental/tls/tls.h>
#include <nng/supplemental/util/platform.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static nng_socket server;
static int side, pause_ms, goal_x = 12, goal_y = 9;
static bool is_my_turn;

static void check(int status)
{
    if (status) {
        fprintf(stderr, "bot: %s\n", nng_strerror(status));
        exit(1);
    }
}

static void say(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    nng_msleep(pause_ms);
    check(nng_send(server, text, strlen(text), 0));
}

/* The first value of the key from `text` on; of a list, its last item. */
static double number(const char *text, const char *key)
{
    const char *value = text ? strstr(text, key) : NULL;
    if (!value)
        return 0;
    value += strlen(key);
    for (const char *c = value; *c != '\n'; c++)
        value = *c == ',' || (*c == '"' && c[1] != '\n') ? c + 1 : value;
    return strtod(value, NULL);
}

/* The next message, which the caller frees. What matters in it has been noted. */
static char *hear(void)
{
    nng_msg *message;
    check(nng_recvmsg(server, &message, 0));
    char *text = strndup(nng_msg_body(message), nng_msg_len(message));
    nng_msg_free(message);
    for (const char *at = text; (at = strstr(at, "\n[")); at++) {
        if (!strncmp(at, "\n[unit", 6) && at[6] != 's' && (int)number(at, "\nside=") != side) {
            goal_x = (int)number(at, "\nx=");
            goal_y = (int)number(at, "\ny=");
        }
    }
    for (const char *at = text; (at = strstr(at, "\nwaiting=")); at++)
        is_my_turn = !strncmp(at, "\nwaiting=yes", 12);
    if (text == strstr(text, "[joined]"))
        side = (int)number(text, "\nsides=");
    if (text == strstr(text, "[question]")) /* always the first choice */
        say(strstr(text, "[choose]") ? "[answer][choose]\nvalue=0\n[/choose][/answer]"
                                     : "[answer][input]\nvalue=1\n[/input][/answer]");
    if (text == strstr(text, "[refused]") || text == strstr(text, "[lost]")) {
        fputs(text, stderr);
        exit(1);
    }
    const char *over = strstr(text, "\n[game_over]");
    if (over) {
        printf("side %d won after %d turns; I was side %d\n", (int)number(over, "\nwinners="),
               (int)number(over, "\nturns="), side);
        exit(0);
    }
    return text;
}

static char *await(const char *tag)
{
    char *text;
    while (strncmp(text = hear(), tag, strlen(tag)) != 0)
        free(text);
    return text;
}

static double merit_of_attack(const char *attack)
{
    const char *source = strstr(attack, "[source]"), *target = strstr(attack, "[destination]");
    say("[ask][odds][source]\nx,y=%g,%g\n[/source][destination]\nx,y=%g,%g\n[/destination][/odds][/"
        "ask]",
        number(source, "\nx="), number(source, "\ny="), number(target, "\nx="),
        number(target, "\ny="));
    char *odds = await("[told]");
    double merit = 0;
    for (const char *own = odds; (own = strstr(own, "[attacker]")); own++) {
        const char *other = strstr(own, "[defender]");
        if (number(own, "\nweapon=") == number(attack, "\nweapon=") && number(own, "\ndies=") < 0.3)
            merit = 3000 + 100 * number(other, "\ndies=") + number(own, "\nexpected_hitpoints=") -
                    number(other, "\nexpected_hitpoints=");
    }
    free(odds);
    return merit;
}

/* Gives the best of the legal orders. */
static void act(void)
{
    say("[ask][legal][/legal][/ask]");
    char *legal = await("[told]");
    const char *best = NULL;
    double most = 0;
    for (const char *order = legal; (order = strstr(order, "\n[")); order++) {
        double merit = 0;
        if (!strncmp(order, "\n[attack]", 9))
            merit = merit_of_attack(order);
        else if (!strncmp(order, "\n[recruit]", 10))
            merit = 2000;
        else if (!strncmp(order, "\n[move]", 7))
            merit = 1000 - abs((int)number(order, "\nx=") - goal_x) -
                    abs((int)number(order, "\ny=") - goal_y);
        best = merit > most ? order + 1 : best;
        most = merit > most ? merit : most;
    }
    char closing[16] = "";
    if (best) {
        snprintf(closing, sizeof closing, "[/%.*s", (int)strcspn(best + 1, "\n"), best + 1);
        say("[command]%.*s%s%s[/command]", (int)(strstr(best, closing) - best), best,
            best[1] == 'm' ? "stop=yes\nskip_sighted=all\n" : "", closing);
    } else {
        say("[command][end_turn][/end_turn][/command]");
    }
    free(await("[done]"));
    free(legal);
}

/* An invitation is tls+tcp://HOST:PORT/ and the server's certificate in URL-safe base64. */
static void dial(char *url)
{
    nng_dialer dialer;
    nng_tls_config *tls;
    char pem[2048], *certificate = strncmp(url, "tls+tcp://", 10) ? NULL : strchr(url + 10, '/');
    if (certificate)
        *certificate++ = 0;
    check(nng_pair0_open(&server));
    check(nng_dialer_create(&dialer, server, url));
    if (certificate) {
        for (char *c = certificate; (c = strpbrk(c, "-_"));)
            *c = *c == '-' ? '+' : '/';
        snprintf(pem, sizeof pem, "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n",
                 certificate);
        check(nng_dialer_get_ptr(dialer, NNG_OPT_TLS_CONFIG, (void **)&tls));
        check(nng_tls_config_ca_chain(tls, pem, NULL));
        check(nng_tls_config_server_name(tls, "hexmarch"));
    }
    check(nng_dialer_start(dialer, 0));
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 4)
        return fputs("usage: bot URL [NAME ROOM]\n", stderr) != 0;
    pause_ms = strncmp(argv[1], "ipc:", 4) ? 21 : 0; /* a server takes 50 messages a second */
    dial(argv[1]);
    say("[hello]\nprotocol=1\ncompression=no\n[/hello]");
    free(await("[welcome]"));
    say("[login]\nname=<<%s>>\n[/login]", argc == 4 ? argv[2] : "Bot");
    free(await("[logged_in]"));
    if (argc == 4)
        say("[join_game]\nroom=<<%s>>\n[/join_game]", argv[3]);
    else
        say("[create_game][setup]\nturns=40\n[side]\nside=2\ncontroller=ai\n[/side][/setup][/"
            "create_game]");
    for (;;) {
        if (is_my_turn)
            act();
        else
            free(hear());
    }
}
