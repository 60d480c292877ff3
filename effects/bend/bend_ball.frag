uniform vec3 eye, ball_center;
in vec3 paint, outward;
out vec4 pixel;

void main()
{
    vec3 normal = normalize(outward);
    vec3 halfway = normalize(normalize(eye - ball_center) + sun);
    float off_peak = (1.0 - dot(normal, halfway)) * 70.0 + 1.0;
    vec3 lit = paint * daylight_on(normal, 1.0);
    pixel = vec4(mix(lit, vec3(1.0), 0.85 / (off_peak * off_peak)), 1.0);
}
