// Ambient occlusion at half the size: how much of what stands round a surface rises above it. Each pixel
// of a block of 4 by 4 looks in other directions, and occlusionblur.frag puts those together.

#include <gbuffer>

uniform vec2 u_Occlusion; // its strength, and its radius in metres

out vec2 out_Color; // how open it is, and its depth

const int TAPS = 6;

vec3 positionAt(ivec2 pixel) {
    vec4 p = g_Unproject * vec4(2.0 * vec3((vec2(pixel) + 0.5) / g_Size, texelFetch(g_Depth, pixel, 0).r) - 1.0, 1.0);
    return p.xyz / p.w;
}

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy), last = ivec2(g_Size) - 1, pixel = min(2 * own, last);
    vec3 position = positionAt(pixel), normal = normalize(texelFetch(g_Normal, pixel, 0).xyz - 0.5 + 1e-6);
    float texel = plinth_pixelAt(position);
    float reach = min(u_Occlusion.y / texel, 0.25 * g_Size.y), radius = reach * texel;
    // Each row and each column of a block has every quarter of the turns and of the distances, or the blur would leave stripes.
    int x = own.x & 3, y = own.y & 3;
    float turn = float(4 * (x ^ y) + x) / 16.0, further = (float(4 * (x ^ ((0x78 >> (2 * y)) & 3)) + y) + 0.5) / 16.0, shut = 0.0;
    vec2 way = vec2(cos(6.28319 * turn), sin(6.28319 * turn));
    for (int i = 0; i < TAPS; i++) {
        float part = (float(i) + further) / float(TAPS);
        way = mat2(-0.737369, 0.675490, -0.675490, -0.737369) * way; // the golden angle
        vec3 to = positionAt(clamp(pixel + ivec2(round(way * (1.0 + reach * part))), ivec2(0), last)) - position;
        float away = length(to) + 1e-9;
        shut += max((dot(to, normal) - 0.5 * texel) / away - 0.1, 0.0) * (1.0 - smoothstep(radius, 2.0 * radius, away));
    }
    out_Color = vec2(1.0 - 2.8 * u_Occlusion.x * shut / float(TAPS), dot(position, -g_Back));
}
