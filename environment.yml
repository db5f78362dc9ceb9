name: clf-course
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9.21
  - charset-normalizer>=3.4
  - filelock>=3.13
  - ipywidgets>=8
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - mistune>=3
  - nbformat>=5.9
  - nbval>=0.11
  - numpy>=2.1
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - scikit-learn>=1.6.1
  - scipy>=1.15
  - seaborn-base>=0.13.2
  - setuptools>=77
  - pip
  - pip:
      - jupyterlab-language-pack-ko-KR
      - koreanize-matplotlib
      - python-calamine
      - xlrd
      - xlsxwriter
      - -e .
