// glTF's metallic-roughness material.

#include <surface>

in vec3 v_Position;
in vec3 v_Normal;
in vec2 v_Uv;
in vec4 v_Color;
flat in vec4 v_Highlight;
#ifdef SECOND_UV
in vec2 v_Uv1;
#endif
#ifdef TANGENTS
in vec4 v_Tangent;
#endif

// The maps are, in order: colour, normal, metallic and roughness, emission, occlusion.
uniform sampler2D u_Maps[5];
uniform mat2x3 u_UvTransforms[5];
uniform float u_UvSets[5];
uniform vec4 u_Factors; // metallic, roughness, the normal map's scale, the occlusion's strength
uniform vec3 u_Emission;
uniform float u_Cutoff;
uniform float u_Slack;

vec2 uvOf(int map) {
#ifdef SECOND_UV
    return vec3(mix(v_Uv, v_Uv1, u_UvSets[map]), 1.0) * u_UvTransforms[map];
#else
    return vec3(v_Uv, 1.0) * u_UvTransforms[map];
#endif
}

// perturb turns a normal by one from a map, whose +Y is toward the top of the image, where v is least.
vec3 perturb(vec3 normal, vec3 by, vec2 uv) {
#ifdef TANGENTS
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 across = v_Tangent.xyz * side, up = cross(normal, v_Tangent.xyz) * v_Tangent.w;
#else
    vec3 dx = dFdx(v_Position), dy = dFdy(v_Position);
    vec2 ux = dFdx(uv), uy = dFdy(uv);
    float turn = sign(ux.x * uy.y - uy.x * ux.y) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 across = (dx * uy.y - dy * ux.y) * turn, up = (dx * uy.x - dy * ux.x) * turn;
    up -= normal * dot(normal, up);
#endif
    across -= normal * dot(normal, across);
    if (across == vec3(0.0) || up == vec3(0.0)) return normal;
    return normalize(normalize(across) * by.x + normalize(up) * by.y + normal * by.z);
}

void main() {
    Surface s = newSurface(v_Position, v_Normal);
    vec4 color = v_Color;
    plinth_slack = u_Slack;
    s.metallic = u_Factors.x, s.roughness = u_Factors.y, s.emission = u_Emission;
#ifdef TEXTURE
    color *= texture(u_Maps[0], uvOf(0));
#endif
#ifdef NORMAL_MAP
    vec3 bump = 2.0 * texture(u_Maps[1], uvOf(1)).xyz - 1.0;
    if (bump.z < -0.99) bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0)); // it has two channels, as BC5 does
    s.normal = perturb(s.normal, bump * vec3(u_Factors.zz, 1.0), uvOf(1));
#endif
#ifdef METAL_MAP
    vec4 metal = texture(u_Maps[2], uvOf(2));
    s.metallic *= metal.b, s.roughness *= metal.g;
#endif
#ifdef EMISSION_MAP
    s.emission *= texture(u_Maps[3], uvOf(3)).rgb;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, texture(u_Maps[4], uvOf(4)).r, u_Factors.w);
#endif
#ifdef MASK
    if (color.a < u_Cutoff) discard;
#endif
#ifdef UNLIT
    s.unlit = true, s.emission = vec3(0.0);
#endif
    s.albedo = mix(color.rgb, v_Highlight.rgb, v_Highlight.a), s.alpha = color.a;
    writeSurface(s);
}
