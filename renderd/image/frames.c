#include "renderd/image/frames.h"

#include "proto/base/text.h"
#include "proto/base/vec.h"

#include <math.h>

enum { MAX_FRAMES = 1000, LONGEST = 600000 };

struct words VEC(const char *);

static void expand_choice(struct arena *arena, const char *choice, struct words *out)
{
    const char *times = strchr(choice, '*'), *tilde = strchr(choice, '~');
    if (tilde && !times) {
        int from = slice_leading_int(slice_of(choice), 0),
            to = slice_leading_int(slice_of(tilde + 1), 0);
        int digits = *choice == '0'    ? (int)(tilde - choice)
                     : tilde[1] == '0' ? (int)strlen(tilde + 1)
                                       : 1;
        for (int64_t i = 0; i <= llabs((int64_t)to - from) && out->count < MAX_FRAMES; i++)
            vec_push(out, arena_printf(arena, "%0*d", int_min(digits, 12),
                                       (int)(from + (to < from ? -i : i))));
        return;
    }
    const char *word = times ? arena_strndup(arena, choice, (size_t)(times - choice)) : choice;
    for (int i = times ? slice_leading_int(slice_of(times + 1), 1) : 1;
         i > 0 && out->count < MAX_FRAMES; i--)
        vec_push(out, word);
}

/* Writes the item with each bracket's choice number `index`. Returns how many there are. */
static size_t spell(struct arena *arena, const char *item, size_t index, struct text *out)
{
    size_t count = 1;
    for (const char *open, *close; (open = strchr(item, '[')) && (close = strchr(open, ']'));
         item = close + 1) {
        struct string_list choices =
            string_split(arena, arena_strndup(arena, open + 1, (size_t)(close - open - 1)), ',',
                         SPLIT_KEEP_EMPTY);
        struct words words = { 0 };
        vec_each (choice, &choices)
            expand_choice(arena, *choice, &words);
        text_add_bytes(out, item, (size_t)(open - item));
        text_add(out, index < words.count ? words.items[index] : "");
        count = words.count > count ? words.count : count;
        vec_free(&words);
    }
    text_add(out, item);
    return count;
}

struct string_list frames_expand(struct arena *arena, const char *list)
{
    struct string_list items = string_split(arena, list, ',', SPLIT_OUTSIDE_PARENTHESES);
    if (!strchr(list, '['))
        return items;
    struct words all = { 0 };
    struct text text = { 0 };
    vec_each (item, &items) {
        for (size_t index = 0, count = 1; index < count && all.count < MAX_FRAMES; index++) {
            struct arena_mark mark = arena_save(arena);
            text_truncate(&text, 0);
            count = spell(arena, *item, index, &text);
            arena_rewind(arena, mark);
            vec_push(&all, arena_strdup(arena, text_string(&text)));
        }
    }
    items = (struct string_list){
        all.count ? arena_memdup(arena, all.items, all.count * sizeof *all.items) : NULL, all.count
    };
    vec_free(&all);
    text_free(&text);
    return items;
}

struct frames frames_parse(struct arena *arena, const char *list, int total, int usual)
{
    if (!*list)
        return (struct frames){ 0 };
    struct string_list items = frames_expand(arena, list);
    struct frames frames = { arena_array(arena, struct frame, items.count) };
    for (size_t i = 0; i < items.count && i < MAX_FRAMES; i++) {
        const char *item = items.items[i], *colon = strrchr(item, ':');
        int duration = total ? total / (int)items.count : usual;
        bool has_time = colon && (!colon[1] || string_to_int(colon + 1, &duration));
        frames.items[frames.count++] =
            (struct frame){ has_time ? arena_strndup(arena, item, (size_t)(colon - item)) : item,
                            int_clamp(duration, 1, LONGEST) };
        frames.duration += frames.items[i].duration;
    }
    return frames;
}

const struct frame *frames_at(struct frames frames, int time, int *elapsed)
{
    vec_each (frame, &frames) {
        if (time < frame->duration || frame == frames.items + frames.count - 1) {
            *elapsed = int_max(0, time);
            return frame;
        }
        time -= frame->duration;
    }
    return NULL;
}

double frames_number(struct frames frames, int time, double fallback)
{
    int elapsed;
    const struct frame *frame = frames_at(frames, time, &elapsed);
    if (!frame)
        return fallback;
    char *end;
    double from = strtod(frame->text, &end), to = *end == '~' ? strtod(end + 1, NULL) : from;
    return fmax(INT16_MIN,
                fmin(INT16_MAX, from + (to - from) * fmin(1, (double)elapsed / frame->duration)));
}
