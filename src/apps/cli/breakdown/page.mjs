for (const slider of document.querySelectorAll('.slider')) {
    const input = slider.querySelector('input');
    input.addEventListener('input', () => slider.style.setProperty('--split', `${input.value}%`));
}

// Most bars are too thin for a label, and a tooltip comes too late to sweep along them.
for (const timeline of document.querySelectorAll('.timeline')) {
    const caption = timeline.querySelector('figcaption');
    for (const kind of ['pointerover', 'focusin']) {
        timeline.addEventListener(kind, event => {
            caption.textContent = event.target.title;
        });
    }
}
