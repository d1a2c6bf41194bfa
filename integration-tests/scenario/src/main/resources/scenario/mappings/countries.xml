<Countries><Country code="CH">Switzerland</Country></Countries>
