// For a surface's fragment shader: fill in a Surface, and write it.

#include <environment>

// newSurface returns a white, rough one. A face that is seen from behind has its normal turned round.
Surface newSurface(vec3 position, vec3 normal) {
    normal = normalize(gl_FrontFacing ? normal : -normal);
    return Surface(position, normal, vec3(1.0), vec3(0.0), 1.0, 0.0, 0.8, 1.0, false);
}

#ifdef BLEND

uniform int g_LightCount;
uniform vec4 g_Lights[4 * 16];

out vec4 out_Color; // times its alpha

void writeSurface(Surface s) {
    vec3 color = ambient(s);
    for (int i = 0; i < 4 * g_LightCount; i += 4)
        color += shade(s, unpackLight(g_Lights[i], g_Lights[i + 1], g_Lights[i + 2], g_Lights[i + 3]));
    out_Color = vec4(plinth_fogged(min(color, 6e4), s.position, g_Fog.w), 1.0) * s.alpha;
}

#else

layout(location = 0) out vec4 out_Albedo; // sRGB. An alpha of 1 is unlit, so a shader that writes only a colour shows just that.
layout(location = 1) out vec4 out_Normal;
layout(location = 2) out vec4 out_Material;
layout(location = 3) out vec4 out_Emission;

void writeSurface(Surface s) {
    out_Albedo = vec4(toSrgb(s.albedo), s.unlit ? 1.0 : 0.0);
    out_Normal = vec4(s.normal * 0.5 + 0.5, 1.0);
    out_Material = vec4(s.occlusion, s.roughness, s.metallic, 1.0 - plinth_slack / 2.0);
    out_Emission = vec4(s.emission, 1.0);
}

#endif
