in vec4 v_Front;
#ifdef DOUBLE_SIDED
in vec3 v_Back;
#endif
#ifdef TEXTURE
in vec2 v_Uv;
#endif
#ifdef HIGHLIGHT
flat in vec4 v_Highlight;
#endif

uniform sampler2D u_Maps[1];
uniform float u_Cutoff;

out vec4 out_Color;

void main() {
    vec4 color = v_Front;
#ifdef DOUBLE_SIDED
    color.rgb = gl_FrontFacing ? color.rgb : v_Back;
#endif
#ifdef TEXTURE
    color *= texture(u_Maps[0], v_Uv);
#endif
#ifdef HIGHLIGHT
    color.rgb = mix(color.rgb, v_Highlight.rgb, v_Highlight.a);
#endif
#ifdef MASK
    if (color.a < u_Cutoff) discard;
#endif
#ifndef BLEND
    color.a = 1.0;
#endif
#ifdef SILHOUETTE
    color = vec4(1.0);
#endif
    out_Color = color;
}
