in vec2 v_At;
flat in vec2 v_Shape;
flat in vec4 v_Tint;

uniform sampler2D u_Atlas;

out vec4 out_Color;

void main() {
    float cover = clamp(v_Shape.x + 0.5 - length(v_At), 0.0, 1.0);
    if (v_Shape.y > 0.5) cover = texelFetch(u_Atlas, ivec2(v_At), 0).r;
    out_Color = vec4(v_Tint.rgb, v_Tint.a * cover);
}
