// Exposure and tone mapping, which leave what is unlit as it is.

#include <finish>

uniform sampler2D u_Picture;
uniform float u_Exposure;
#ifdef BLOOM
uniform sampler2D u_Bloom;
uniform float u_Strength;
#endif

vec3 tone(vec3 color) {
#if defined(NEUTRAL)
    // Colours stay as they are up to the knee. Above it they are pressed together, and go toward white.
    const float KNEE = 0.8, ROOM = 1.0 - KNEE;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE) return color;
    float pressed = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    return mix(vec3(pressed), color * (pressed / peak), 1.0 / (1.0 + 0.15 * (peak - pressed)));
#elif defined(FILMIC)
    vec3 steep = pow(color, vec3(1.4));
    return steep / (steep + 0.3);
#else
    return color;
#endif
}

void main() {
    vec4 light = texelFetch(u_Picture, ivec2(here()), 0);
    light = clamp(mix(light, vec4(6e4, 6e4, 6e4, 0.0), isnan(light)), 0.0, 6e4); // a sum of lights may have overflowed
    vec3 glow = vec3(0.0);
#ifdef BLOOM
    glow = u_Strength * textureLod(u_Bloom, here() / g_Size, 0.0).rgb;
#endif
    finish(toSrgb(mix(tone(light.rgb * u_Exposure + glow), light.rgb + glow, min(light.a, 1.0))));
}
