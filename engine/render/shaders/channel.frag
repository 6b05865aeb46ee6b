// Shows one channel of the G-buffer, as light that is not tone mapped.

#include <gbuffer>

uniform vec3 u_Background;
uniform vec2 u_Depths; // metres that are white, and black

out vec4 out_Color;

void main() {
    Surface s = readSurface();
#if defined(ALBEDO)
    vec3 color = toSrgb(s.albedo);
#elif defined(NORMALS)
    vec3 color = s.normal * 0.5 + 0.5;
#elif defined(METALLIC)
    vec3 color = vec3(s.metallic);
#elif defined(ROUGHNESS)
    vec3 color = vec3(s.roughness);
#elif defined(OCCLUSION)
    vec3 color = vec3(s.occlusion);
#elif defined(EMISSION)
    vec3 color = toSrgb(s.emission);
#else
    vec3 color = vec3(1.0 - sqrt(clamp((dot(s.position, -g_Back) - u_Depths.x) / (u_Depths.y - u_Depths.x), 0.0, 1.0)));
#endif
    out_Color = vec4(toLinear(readDepth() == 1.0 ? u_Background : color), 1.0);
}
