// A button that copies each block of code, those of a solution that opens later too.
(() => {
  function addButtons() {
    for (const block of document.querySelectorAll("article :is(.highlight, .clf-panel) pre:not(.clf-copyable)")) {
      if (block.closest(".clf-result")) continue;
      block.classList.add("clf-copyable");
      const copy = clfQuestions.button("코드 복사", async () => {
        getSelection().selectAllChildren(block);
        try {
          await navigator.clipboard.writeText(block.textContent);
          copy.textContent = "복사했습니다";
        } catch {
          copy.textContent = "선택했습니다. Ctrl+C를 누르세요";
        }
        setTimeout(() => (copy.textContent = "코드 복사"), 3000);
      });
      copy.className = "clf-copy";
      block.after(copy);
    }
  }
  addButtons();
  new MutationObserver(addButtons).observe(document.body, { childList: true, subtree: true });
})();
