// The sky, and all of a surface's light that comes from no Light. Alpha marks what is unlit.

#include <gbuffer>
#include <environment>

out vec4 out_Color;

void main() {
    if (readDepth() == 1.0) {
        vec3 direction = g_Ortho > 0.5 ? -g_Back : normalize(unproject(0.5));
        float haze = min(20.0 * g_Fog.w, 1.0) * (1.0 - smoothstep(0.0, 0.1 + 8.0 * g_Fog.w, direction.y));
        out_Color = vec4(mix(sky(direction), g_Fog.rgb, g_Fog.w > 0.0 ? max(haze, 1.0 - smoothstep(0.0, 0.05, direction.y)) : 0.0), g_Sky.x < -0.5 ? 1.0 : 0.0);
        return;
    }
    Surface s = readSurface();
    out_Color = vec4(mix(g_Fog.rgb, ambient(s), clearness(s.position)), s.unlit ? 1.0 : 0.0);
}
