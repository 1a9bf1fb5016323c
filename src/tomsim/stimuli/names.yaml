# Given names for variants. Each is one word, and is no common English word.
female: >
  Abena Adriana Aiko Alicja Aminata Ananya Anneke Ayesha Beatriz Bianca Catriona Chiara Claudia
  Daniela Deepa Dilnoza Ebele Elena Elif Emilia Farah Fatima Fernanda Gabriela Greta Halima Haruka
  Helga Ingrid Irina Isabel Jelena Jimena Kavita Khadija Larisa Latoya Leila Lorena Makena Manuela
  Mariam Milena Miriam Naomi Natalia Niamh Nkechi Olga Pooja Rania Roxana Sabine Salma Sinead Soraya
  Tamara Tatiana Valeria Yesenia Yumiko Zeynep Zuzana Zuleika
male: >
  Abdullah Adebayo Ahmed Alejandro Alvaro Andrei Anton Benedikt Bjorn Carlos Cedric Darius Declan
  Diego Eduardo Enrique Fabian Faisal Federico Gustavo Haruto Hassan Hiroshi Hugo Ibrahim Igor Ismail
  Jamal Javier Jonas Kamau Karim Kwabena Leandro Lorenzo Mehmet Miguel Milos Moussa Nikolai Obinna
  Omar Pablo Pavel Pedro Rahul Rajesh Ricardo Rohan Sanjay Sergei Sipho Stefan Takumi Tendekai Thabo
  Tobias Umberto Vikram Vladimir Wojciech Xavier Youssef Zoltan
unisex: >
  Addison Akira Alexis Ariel Avery Cameron Casey Charlie Dakota Darcy Devon Eden Ellis Emerson Finley
  Hayden Hikaru Jamie Jesse Jody Kai Kendall Kiran Leslie Morgan Noam Peyton Quinn Reese Remy Riley
  Sasha Shiloh Skyler Taylor Tendai
