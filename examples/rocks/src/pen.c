#include "pen.h"

enum { CIRCLE_POINTS = 36 };

static SDL_Vertex vertex(Vec at, Ink ink) { return (SDL_Vertex){{at.x, at.y}, ink, {0, 0}}; }

// A band that fades from its spine to its edges, which also smooths it.
static void band(SDL_Renderer *renderer, Vec from, Vec to, float reach, Ink ink) {
    static const int triangles[] = {0, 1, 2, 1, 2, 3, 0, 1, 4, 1, 4, 5,
                                    0, 2, 6, 0, 4, 6, 1, 3, 7, 1, 5, 7};
    Vec along = vec_scale(vec_unit(vec_sub(to, from)), reach), side = vec_side(along);
    Ink clear = ink_faded(ink, 0);
    const SDL_Vertex corners[] = {
        vertex(from, ink),
        vertex(to, ink),
        vertex(vec_add(from, side), clear),
        vertex(vec_add(to, side), clear),
        vertex(vec_sub(from, side), clear),
        vertex(vec_sub(to, side), clear),
        vertex(vec_sub(from, along), clear),
        vertex(vec_add(to, along), clear),
    };
    SDL_RenderGeometry(renderer, NULL, corners, SDL_arraysize(corners), triangles,
                       SDL_arraysize(triangles));
}

void pen_line(SDL_Renderer *renderer, Vec from, Vec to, Ink ink) {
    band(renderer, from, to, 7, ink_faded(ink, 0.16f));
    band(renderer, from, to, 1.8f, ink);
}

void pen_loop(SDL_Renderer *renderer, const Vec *points, int count, Ink ink) {
    for (int i = 0; i < count; i++) pen_line(renderer, points[i], points[(i + 1) % count], ink);
}

void pen_fill(SDL_Renderer *renderer, Vec centre, const Vec *points, int count, Ink middle,
              Ink rim) {
    for (int i = 0; i < count; i++) {
        const SDL_Vertex corners[] = {vertex(centre, middle), vertex(points[i], rim),
                                      vertex(points[(i + 1) % count], rim)};
        SDL_RenderGeometry(renderer, NULL, corners, SDL_arraysize(corners), NULL, 0);
    }
}

static void circle(Vec points[CIRCLE_POINTS], Vec centre, float radius) {
    Vec spoke = {radius, 0};
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        points[i] = vec_add(centre, spoke);
        spoke = vec_turn(spoke, 6.2832f / CIRCLE_POINTS);
    }
}

void pen_ring(SDL_Renderer *renderer, Vec centre, float radius, Ink ink) {
    Vec points[CIRCLE_POINTS];
    circle(points, centre, radius);
    pen_loop(renderer, points, CIRCLE_POINTS, ink);
}

void pen_glow(SDL_Renderer *renderer, Vec centre, float radius, Ink ink) {
    Vec points[CIRCLE_POINTS];
    circle(points, centre, radius);
    pen_fill(renderer, centre, points, CIRCLE_POINTS, ink, ink_faded(ink, 0));
}

// A glyph is strokes on a grid 4 wide and 6 tall. Two digits make a point; a space lifts the pen.
static const char *const glyphs[128] = {
    ['A'] = "0602204246 0444",
    ['B'] = "00063645443342413000 0333",
    ['C'] = "4130100105163645",
    ['D'] = "00063645413000",
    ['E'] = "40000646 0333",
    ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",
    ['K'] = "0006 400346",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['N'] = "06004640",
    ['O'] = "100105163645413010",
    ['P'] = "06003041423303",
    ['Q'] = "100105163645413010 2446",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0006234640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    ['0'] = "100105163645413010",
    ['1'] = "112026 1636",
    ['2'] = "0110304142050646",
    ['3'] = "011030414233 13334445361605",
    ['4'] = "36300444",
    ['5'] = "4000023243453606",
    ['6'] = "30100105163645443303",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "16364541301001021343",
    [':'] = "2122 2425",
};

void pen_text(SDL_Renderer *renderer, Vec at, float height, Align align, Ink ink,
              const char *text) {
    float unit = height / 6;
    at.x -= (SDL_strlen(text) * 6.0f - 2) * unit * align / 2;
    for (; *text; text++, at.x += 6 * unit) {
        const char *stroke = glyphs[*text & 127];
        for (; stroke && stroke[2]; stroke += stroke[2] == ' ' ? 3 : 2) {
            if (stroke[2] == ' ') continue;
            Vec from = {stroke[0] - '0', stroke[1] - '0'}, to = {stroke[2] - '0', stroke[3] - '0'};
            pen_line(renderer, vec_along(at, from, unit), vec_along(at, to, unit), ink);
        }
    }
}
