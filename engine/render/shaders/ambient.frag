// The sky, and all of a surface's light that comes from no Light. Alpha marks what is unlit.

#include <gbuffer>
#include <environment>

out vec4 out_Color;

#ifdef OCCLUSION
uniform sampler2D u_Picture; // from occlusionblur.frag

// openness takes, of the four pixels round this one, those that lie on its surface.
float openness(vec3 position) {
    vec2 at = max(0.5 * gl_FragCoord.xy - 0.75, 0.0), part = fract(at), sum = vec2(0.0);
    float depth = dot(position, -g_Back), apart = 8.0 * plinth_pixelAt(position);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 each = texelFetch(u_Picture, min(ivec2(at) + corner, textureSize(u_Picture, 0) - 1), 0).xy, share = mix(1.0 - part, part, vec2(corner)) + 0.01;
        float off = (each.y - depth) / apart;
        sum += vec2(each.x, 1.0) * share.x * share.y / (1.0 + min(off * off, 1e8));
    }
    return clamp(sum.x / sum.y, 0.1, 1.0);
}
#endif

void main() {
    if (readDepth() == 1.0) {
        vec3 direction = g_Ortho > 0.5 ? -g_Back : normalize(unproject(0.5));
        float haze = min(20.0 * g_Fog.w, 1.0) * (1.0 - smoothstep(0.0, 0.1 + 8.0 * g_Fog.w, direction.y));
        out_Color = vec4(mix(sky(direction), g_Fog.rgb, g_Fog.w > 0.0 ? max(haze, 1.0 - smoothstep(0.0, 0.05, direction.y)) : 0.0), g_Sky.x < -0.5 ? 1.0 : 0.0);
#ifdef PLINTH_FOG_VOLUMES
        out_Color.rgb = plinth_fogged(out_Color.rgb, unproject(0.5) + 1e3 * direction, 0.0);
#endif
        return;
    }
    Surface s = readSurface();
#ifdef OCCLUSION
    s.occlusion *= openness(s.position);
#endif
    out_Color = vec4(plinth_fogged(ambient(s), s.position, g_Fog.w), s.unlit ? 1.0 : 0.0);
}
